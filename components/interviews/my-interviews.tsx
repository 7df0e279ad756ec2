import EventAvailableOutlined from '@mui/icons-material/EventAvailableOutlined';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { candidatePath } from '@/lib/contract/interview-words';
import { listMyRounds } from '@/lib/contract/interviews';
import { interviewMessages } from './messages';

const TONES = { ahead: 'primary', owed: 'warning', given: 'success' } as const;

export function MyInterviews(): ReactNode {
  const [t, navigate] = [useMessages(interviewMessages), useNavigate()];
  return (
    <ListPage
      title={t.mine}
      list={useList(listMyRounds, { pollMs: 60_000 })}
      empty={{ icon: <EventAvailableOutlined />, title: t.noneOfMine }}
      onOpen={({ candidateId }) => navigate(candidatePath(candidateId))}
      columns={[
        { key: 'name', label: t.name, width: 110, grow: 1 },
        { key: 'openingTitle', label: t.opening, width: 130, grow: 1 },
        { key: 'title', label: t.round, width: 110 },
        { key: 'start', label: t.when, width: 150, render: ({ start }) => start.slice(0, 16) },
        { key: 'place', label: t.place, width: 160, grow: 2, muted: true },
        {
          key: 'state',
          label: t.state,
          width: 130,
          render: ({ state }) => <Tag tone={TONES[state]}>{t[state]}</Tag>,
        },
      ]}
    />
  );
}
