import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import { useState, type ReactNode } from 'react';
import { ImportDialog } from '@/components/ui/import/import-dialog';
import { useMessages } from '@/components/ui/locale';
import type { TableColumn } from '@/components/ui/plain-table';
import { useRefresh } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import { importStaff, STAFF_TEMPLATE, type importedPerson } from '@/lib/contract/staff-sheets';
import { useStaffLabels } from '../labels';
import { ORGANISATION_CALLS } from '../queries';
import { staffSheetMessages } from './messages';
import { PlannedAction } from './planned-action';

type Row = Read<typeof importedPerson>;

export function ImportStaffDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(staffSheetMessages);
  const labels = useStaffLabels();
  const refresh = useRefresh();
  const [invite, setInvite] = useState(false);
  const plain = (field: keyof Row & keyof typeof labels): TableColumn<Row> => ({
    label: labels[field],
    render: (row) => row[field],
  });
  return (
    <ImportDialog<Row>
      title={t.importTitle}
      lead={t.importLead}
      call={importStaff}
      template={STAFF_TEMPLATE}
      columns={[
        { label: t.row, render: ({ row }) => row },
        { label: t.action, render: (row) => <PlannedAction {...row} /> },
        ...(['loginName', 'name', 'staffNo'] as const).map(plain),
        { label: labels.deptId, render: (row) => row.deptName },
        { label: labels.managerId, render: (row) => row.managerName },
        { label: labels.postId, render: (row) => row.postName },
        ...(['hireDate', 'mobile', 'email', 'idNumber'] as const).map(plain),
      ]}
      options={{
        request: { invite },
        controls: (
          <FormControlLabel
            sx={{ mt: 1 }}
            label={t.invite}
            control={
              <Checkbox checked={invite} onChange={(_event, checked) => setInvite(checked)} />
            }
          />
        ),
      }}
      onImported={() => refresh(...ORGANISATION_CALLS)}
      onClose={onClose}
    />
  );
}
