import TaskAlt from '@mui/icons-material/TaskAlt';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import type { RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import type { ReplyOf } from '@/lib/contract/call';
import { CONTRACT_TERM_LABELS } from '@/lib/contract/contract-words';
import { listUncovered, pathOfContract } from '@/lib/contract/contracts';
import { contractMessages } from '../messages';
import { pathOfDraft } from '../parts';

type Row = ReplyOf<typeof listUncovered>['list'][number];

export interface Heading {
  title: string;
  actions: ReactNode;
  banner: ReactNode;
}

function TimeLeft({ daysLeft }: Row): ReactNode {
  const t = useMessages(contractMessages);
  if (daysLeft === null) return null;
  const tone = daysLeft <= 7 ? 'error' : daysLeft <= 30 ? 'warning' : 'info';
  return <Tag tone={tone}>{daysLeft < 0 ? t.daysOver(-daysLeft) : t.daysLeft(daysLeft)}</Tag>;
}

export function WatchList({
  view,
  mayEdit,
  ...heading
}: Heading & { view: 'expiring' | 'missing'; mayEdit: boolean }): ReactNode {
  const [t, { locale }, navigate] = [useMessages(contractMessages), useLocale(), useNavigate()];
  const isExpiring = view === 'expiring';
  const list = useList(listUncovered, {
    request: ({ page, limit }) => ({ view, page, limit }),
    filters: [{ kind: 'search', name: 'keyword', label: t.searchPeople }],
  });
  const actionsOf = ({ id, contractId, nextId }: Row): RowAction[] => {
    if (nextId) return [{ label: t.openNext, run: () => navigate(pathOfContract(nextId)) }];
    if (!mayEdit) return [];
    return isExpiring && contractId
      ? [{ label: t.renew, run: () => navigate(pathOfDraft({ parentId: contractId })) }]
      : [{ label: t.newDraft, run: () => navigate(pathOfDraft({ userId: id })) }];
  };
  return (
    <ListPage
      {...heading}
      list={list}
      empty={{ icon: <TaskAlt />, title: isExpiring ? t.noneExpiring : t.noneMissing }}
      onOpen={
        isExpiring ? ({ contractId }) => navigate(pathOfContract(contractId ?? '')) : undefined
      }
      rowActions={{ width: 160, of: actionsOf }}
      columns={[
        { key: 'userName', label: t.person, width: 120, grow: 1 },
        {
          key: 'deptName',
          label: CONTRACT_TERM_LABELS.deptName[locale],
          width: 140,
          grow: 1,
          muted: true,
        },
        { key: 'day', label: isExpiring ? t.endsOn : t.since, width: 150 },
        {
          key: 'daysLeft',
          label: isExpiring ? t.timeLeft : t.timeToSign,
          width: 170,
          render: (row) => <TimeLeft {...row} />,
        },
      ]}
    />
  );
}
