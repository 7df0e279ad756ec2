import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { useEditing, withActions } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { ViewTabs } from '@/components/ui/view-tabs';
import { api } from '@/lib/client/api';
import { deleteRoom, listRooms, pageRooms, reopenRoom } from '@/lib/contract/meeting-rooms';
import { EQUIPMENT_NAMES } from '@/lib/contract/meeting-words';
import { meetingMessages } from '../messages';
import type { Room } from '../timeline/lanes';
import { roomMessages } from './messages';

const RoomDialog = onDemand(async () => (await import('./dialogs')).RoomDialog);
const CloseDialog = onDemand(async () => (await import('./dialogs')).CloseDialog);
const RoomUse = onDemand(async () => (await import('./room-use')).RoomUse);

function RoomList({ tabs }: { tabs: ReactNode }): ReactNode {
  const [t, words, { locale }, refreshCalls] = [
    useMessages(roomMessages),
    useMessages(meetingMessages),
    useLocale(),
    useRefresh(),
  ];
  const list = useList(pageRooms, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const editing = useEditing<Room>({
    remove: deleteRoom,
    refresh: [pageRooms, listRooms],
    nameOf: ({ name }) => name,
    addLabel: t.add,
  });
  const [closing, setClosing] = useState<Room>();
  const refresh = (): Promise<void> => refreshCalls(pageRooms, listRooms);
  const reopen = useAction((id: string) => api(reopenRoom, { id }).finally(refresh));
  const stateOf = ({ isOpen, needsApproval }: Room): ReactNode => {
    if (!isOpen) return <Tag>{t.closed}</Tag>;
    return needsApproval ? (
      <Tag tone="warning">{words.needsApproval}</Tag>
    ) : (
      <Tag tone="success">{t.open}</Tag>
    );
  };
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        banner={<Box sx={{ mb: -2 }}>{tabs}</Box>}
        actions={editing.addButton}
        onOpen={editing.rowActions && editing.open}
        rowActions={
          editing.rowActions &&
          withActions(editing, 70, (room) => [
            room.isOpen
              ? { label: t.close, run: () => setClosing(room) }
              : { label: t.reopen, run: () => reopen.run(room.id) },
          ])
        }
        columns={[
          { key: 'name', label: t.name, width: 130 },
          { key: 'place', label: t.place, width: 150, grow: 1, muted: true },
          { key: 'seats', label: t.seats, width: 80 },
          {
            key: 'equipment',
            label: t.equipment,
            width: 180,
            grow: 1,
            render: (room) => room.equipment.map((one) => EQUIPMENT_NAMES[one][locale]).join(' · '),
          },
          {
            key: 'opensAt',
            label: t.hours,
            width: 130,
            render: (room) => `${room.opensAt}–${room.closesAt}`,
          },
          { key: 'isOpen', label: t.state, width: 140, render: stateOf },
        ]}
      />
      {editing.dialog && <RoomDialog {...editing.dialog} />}
      {closing && (
        <CloseDialog room={closing} onDone={refresh} onClose={() => setClosing(undefined)} />
      )}
    </>
  );
}

export function Rooms(): ReactNode {
  const [t, { query, setQuery }] = [useMessages(roomMessages), useRoute()];
  const view = query.get('view') === 'use' ? 'use' : 'rooms';
  const tabs = (
    <ViewTabs
      value={view}
      views={(['rooms', 'use'] as const).map((value) => ({ value, label: t[value] }))}
      onChange={(next) => setQuery({ view: next })}
    />
  );
  return view === 'use' ? <RoomUse tabs={tabs} /> : <RoomList tabs={tabs} />;
}
