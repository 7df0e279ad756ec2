import BadgeOutlined from '@mui/icons-material/BadgeOutlined';
import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useDictionaryOptions } from '@/components/ui/dictionary';
import { ListPage } from '@/components/ui/list/list-page';
import type { Filter } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { createStaff, listStaff } from '@/lib/contract/staff';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { exportStaff, importStaff } from '@/lib/contract/staff-sheets';
import { ByDepartment, useDepartmentFilter } from '../by-department';
import { staffSheetMessages } from '../import/messages';
import { useStaffLabels } from '../labels';
import { recordAddress, type CatalogueField } from '../queries';
import { CataloguePicker } from './catalogue-picker';
import { staffCard, useStaffColumns } from './columns';
import { staffMessages } from './messages';

const AddStaffDialog = onDemand(async () => (await import('./add-staff-dialog')).AddStaffDialog);
const ImportStaffDialog = onDemand(
  async () => (await import('../import/import-staff-dialog')).ImportStaffDialog,
);
const ExportStaffDialog = onDemand(
  async () => (await import('../export/export-staff-dialog')).ExportStaffDialog,
);

export function StaffList(): ReactNode {
  const t = useMessages(staffMessages);
  const labels = useStaffLabels();
  const navigate = useNavigate();
  const sheets = useMessages(staffSheetMessages);
  const [dialog, setDialog] = useState<'add' | 'import' | 'export'>();
  const close = (): void => setDialog(undefined);
  const statuses = [
    ...useDictionaryOptions(STAFF_DICTIONARIES.status),
    { value: 'all', label: t.everyStatus },
  ];
  const types = useDictionaryOptions(STAFF_DICTIONARIES.employmentType);
  const byCatalogue = (field: CatalogueField): Filter<CatalogueField> => ({
    kind: 'custom',
    name: field,
    label: labels[field],
    more: true,
    render: (value, onChange) => (
      <CataloguePicker
        field={field}
        aria-label={labels[field]}
        value={value || null}
        onChange={(id) => onChange(id ?? '')}
      />
    ),
  });
  const list = useList(listStaff, {
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      { kind: 'select', name: 'status', label: t.status, options: statuses, anyLabel: t.notLeft },
      useDepartmentFilter(),
      ...(['postId', 'rankId', 'entityId'] as const).map(byCatalogue),
      {
        kind: 'select',
        name: 'employmentType',
        label: labels.employmentType,
        options: types,
        more: true,
      },
    ],
  });

  return (
    <ByDepartment>
      <ListPage
        title={t.title}
        list={list}
        columns={useStaffColumns()}
        card={staffCard}
        onOpen={({ id }) => navigate(recordAddress(id))}
        empty={{ icon: <BadgeOutlined />, title: t.empty }}
        actions={
          <>
            <CallGuard call={importStaff}>
              <Button startIcon={<FileUploadOutlined />} onClick={() => setDialog('import')}>
                {sheets.import}
              </Button>
            </CallGuard>
            <CallGuard call={exportStaff}>
              <Button startIcon={<FileDownloadOutlined />} onClick={() => setDialog('export')}>
                {sheets.export}
              </Button>
            </CallGuard>
            <CallGuard call={createStaff}>
              <AddButton onClick={() => setDialog('add')}>{t.add}</AddButton>
            </CallGuard>
          </>
        }
      />
      {dialog === 'import' && <ImportStaffDialog onClose={close} />}
      {dialog === 'export' && <ExportStaffDialog filters={list.request} onClose={close} />}
      {dialog === 'add' && (
        <AddStaffDialog deptId={list.state.filters.deptId as string | undefined} onClose={close} />
      )}
    </ByDepartment>
  );
}
