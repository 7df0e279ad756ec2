import type { ReactNode } from 'react';
import { SelectField } from '@/components/ui/form/choice-fields';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { listRooms } from '@/lib/contract/meeting-rooms';
import { meetingMessages } from '../messages';

/** The form's `roomId`. Where it is optional, it offers only rooms that need no approval. */
export function RoomField({ required }: { required?: boolean }): ReactNode {
  const t = useMessages(meetingMessages);
  const rooms = useCall(listRooms, {}).data?.list ?? [];
  const options = rooms
    .filter(({ needsApproval }) => required || !needsApproval)
    .map(({ id, name, seats, needsApproval }) => ({
      value: id,
      label: [name, t.seats(seats), needsApproval && t.needsApproval].filter(Boolean).join(' · '),
    }));
  return <SelectField name="roomId" label={t.room} required={required} options={options} />;
}
