import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { FormProvider, useForm, useWatch } from 'react-hook-form';
import { Dialog } from '@/components/ui/dialog';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { messageOf } from '@/lib/client/call-error';
import { findFreeRooms } from '@/lib/contract/meeting-rooms';
import { EQUIPMENT_NAMES, type Equipment } from '@/lib/contract/meeting-words';
import { meetingMessages } from '../messages';
import { EquipmentField } from './equipment-field';
import { bookingMessages } from './messages';
import { timesOf, type Slot } from './slot';

type Needs = Slot & { seats: string; equipment: Equipment[] };

export function FindDialog(props: {
  slot: Slot;
  onPick: (slot: Slot) => void;
  onClose: () => void;
}): ReactNode {
  const [t, words, { locale }] = [
    useMessages(bookingMessages),
    useMessages(meetingMessages),
    useLocale(),
  ];
  const form = useForm<Needs>({ defaultValues: { ...props.slot, seats: '2', equipment: [] } });
  const { seats, equipment, ...slot } = useWatch({ control: form.control }) as Needs;
  const request = { ...timesOf(slot), seats: seats || 1, equipment };
  const enabled = findFreeRooms.request.safeParse(request).success;
  const { data, error } = useCall(findFreeRooms, request, {
    enabled,
    quiet: true,
    staleMs: 0,
    keepPrevious: true,
  });
  const list = enabled && !error ? data?.list : undefined;
  return (
    <Dialog title={t.find} width={600} onClose={props.onClose}>
      <FormProvider {...form}>
        <FormRow columns="5fr 4fr 4fr 2fr">
          <TextField name="day" label={t.day} type="date" />
          <TextField name="startTime" label={t.from} type="time" />
          <TextField name="endTime" label={t.to} type="time" />
          <TextField name="seats" label={t.people} inputMode="numeric" />
        </FormRow>
        <EquipmentField />
      </FormProvider>
      {error && <Alert severity="warning">{messageOf(error)}</Alert>}
      {list?.length === 0 && <Alert severity="info">{t.noneFree}</Alert>}
      <Box component="ul" sx={{ m: 0, p: 0, minHeight: 160, flexShrink: 0 }}>
        {list?.map((room) => (
          <Box
            component="li"
            key={room.id}
            sx={{ display: 'flex', alignItems: 'center', gap: 1, py: 1, borderTop: BORDER }}
          >
            <Box sx={{ flex: 1, minWidth: 0 }}>
              {room.name} {room.needsApproval && <Tag tone="warning">{words.needsApproval}</Tag>}
              <Typography variant="body2" color="textSecondary">
                {[
                  words.seats(room.seats),
                  room.place,
                  ...room.equipment.map((one) => EQUIPMENT_NAMES[one][locale]),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </Typography>
            </Box>
            <Button
              aria-label={t.bookRoom(room.name)}
              onClick={() => props.onPick({ ...slot, roomId: room.id })}
            >
              {t.book}
            </Button>
          </Box>
        ))}
      </Box>
    </Dialog>
  );
}
