import type { ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { withThousands } from '@/lib/common/decimals';
import {
  importDeductions,
  importOpenings,
  importSalaries,
  listSalaries,
} from '@/lib/contract/pay-people';
import { payFilePath } from '@/lib/contract/pay-words';
import { ImportButton } from '../import-button';
import { fileMessages } from './messages';
import { useRefreshFiles } from './parts';

export function Salaries(): ReactNode {
  const [t, navigate, refresh] = [useMessages(fileMessages), useNavigate(), useRefreshFiles()];
  const options = (['noScheme', 'left'] as const).map((value) => ({ value, label: t[value] }));
  const list = useList(listSalaries, {
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      { kind: 'select', name: 'view', label: t.view, anyLabel: t.present, options },
    ],
  });
  const imports = [
    { title: t.importSalaries, lead: t.salariesLead, call: importSalaries, template: 'salaries' },
    {
      title: t.importDeductions,
      lead: t.deductionsLead,
      call: importDeductions,
      template: 'payDeductions',
    },
    {
      title: t.importOpenings,
      lead: t.openingsLead,
      call: importOpenings,
      template: 'payOpenings',
    },
  ];
  return (
    <ListPage
      title={t.title}
      list={list}
      onOpen={({ id }) => navigate(payFilePath(id))}
      actions={
        <CallGuard call={importSalaries}>
          <ImportButton imports={imports} onImported={refresh} />
        </CallGuard>
      }
      columns={[
        { key: 'name', label: t.name, width: 100 },
        { key: 'staffNo', label: t.staffNo, width: 100, muted: true },
        { key: 'deptName', label: t.department, width: 120 },
        { key: 'entityName', label: t.entity, width: 165, grow: 1, muted: true },
        {
          key: 'schemeName',
          label: t.scheme,
          width: 120,
          render: (row) => row.schemeName || <Tag tone="warning">{t.noScheme}</Tag>,
        },
        { key: 'city', label: t.city, width: 110 },
        {
          key: 'wage',
          label: t.wage,
          width: 110,
          isNumber: true,
          render: (row) => withThousands(row.wage),
        },
        {
          key: 'source',
          label: t.source,
          width: 180,
          muted: true,
          render: ({ wage, isFromContract, isProbation }) =>
            wage &&
            `${isFromContract ? t.byContract : t.byFile}${isProbation ? ` · ${t.probation}` : ''}`,
        },
      ]}
    />
  );
}
