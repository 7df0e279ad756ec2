import FavoriteBorder from '@mui/icons-material/FavoriteBorder';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { EVENT_KINDS } from '@/lib/common/greeting-words';
import { deleteLifeEvent, getGreetingCalendar, pageLifeEvents } from '@/lib/contract/greeting-plan';
import { greetingMessages } from '../messages';
import type { LifeEvent } from './event-dialog';
import { eventMessages } from './messages';

const EventDialog = onDemand(async () => (await import('./event-dialog')).EventDialog);

const TONES: Record<LifeEvent['state'], Tone> = {
  waiting: 'primary',
  greeted: 'success',
  missed: 'warning',
  leftOut: 'info',
  noGreeting: 'warning',
};

export function EventList(): ReactNode {
  const t = useMessages(eventMessages);
  const shared = useMessages(greetingMessages);
  const kinds = EVENT_KINDS.map((value) => ({ value, label: shared[value] }));
  const list = useList(pageLifeEvents, {
    filters: [
      { kind: 'search', name: 'keyword', label: shared.searchPeople },
      { kind: 'select', name: 'kind', label: shared.type, options: kinds },
    ],
  });
  const editing = useEditing<LifeEvent>({
    remove: deleteLifeEvent,
    refresh: [pageLifeEvents, getGreetingCalendar],
    nameOf: (row) => `${row.userName} · ${shared[row.kind]}`,
    addLabel: t.record,
  });
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        empty={{ icon: <FavoriteBorder />, title: t.empty, detail: t.emptyDetail }}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        columns={[
          { key: 'userName', label: shared.person, width: 120, grow: 1 },
          { key: 'deptName', label: shared.department, width: 120, grow: 1, muted: true },
          { key: 'kind', label: shared.type, width: 100, render: (row) => shared[row.kind] },
          { key: 'date', label: t.date, width: 120 },
          { key: 'greetDate', label: t.greetDate, width: 120 },
          {
            key: 'state',
            label: t.state,
            width: 190,
            render: ({ state }) => <Tag tone={TONES[state]}>{t[state]}</Tag>,
          },
        ]}
      />
      {editing.dialog && <EventDialog {...editing.dialog} />}
    </>
  );
}
