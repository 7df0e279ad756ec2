import WorkOutlineOutlined from '@mui/icons-material/WorkOutlineOutlined';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { TERM_LABELS } from '@/lib/contract/job-terms';
import { deleteOpening, listOpeningOptions, listOpenings } from '@/lib/contract/openings';
import { interviewMessages } from '../messages';
import type { Opening } from './opening-dialog';

const OpeningDialog = onDemand(async () => (await import('./opening-dialog')).OpeningDialog);

export function OpeningList(): ReactNode {
  const [t, { locale }, navigate] = [useMessages(interviewMessages), useLocale(), useNavigate()];
  const options = [
    { value: '0', label: t.open },
    { value: '1', label: t.closed },
  ];
  const list = useList(listOpenings, {
    filters: [
      { kind: 'search', name: 'keyword', label: t.openingTitle },
      { kind: 'select', name: 'status', label: t.state, options },
    ],
  });
  const editing = useEditing<Opening>({
    remove: deleteOpening,
    refresh: [listOpenings, listOpeningOptions],
    nameOf: ({ title }) => title,
    isRemovable: ({ active, filled }) => active + filled === 0,
    addLabel: t.addOpening,
  });
  return (
    <>
      <ListPage
        title={t.openings}
        list={list}
        empty={{ icon: <WorkOutlineOutlined />, title: t.noOpenings }}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        onOpen={({ id }) => navigate(`/job/candidates?openingId=${id}`)}
        columns={[
          { key: 'title', label: t.openingTitle, width: 150, grow: 2 },
          { key: 'deptName', label: TERM_LABELS.deptId[locale], width: 120, grow: 1 },
          { key: 'managerName', label: TERM_LABELS.managerId[locale], width: 100 },
          { key: 'active', label: t.active, width: 120 },
          {
            key: 'filled',
            label: t.filled,
            width: 90,
            render: ({ filled, headcount }) => `${filled} / ${headcount}`,
          },
          {
            key: 'status',
            label: t.state,
            width: 100,
            render: ({ status }) =>
              status === '0' ? <Tag tone="success">{t.open}</Tag> : <Tag>{t.closed}</Tag>,
          },
        ]}
      />
      {editing.dialog && <OpeningDialog {...editing.dialog} />}
    </>
  );
}
