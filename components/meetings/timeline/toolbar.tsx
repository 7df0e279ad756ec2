import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import Button from '@mui/material/Button';
import OutlinedInput from '@mui/material/OutlinedInput';
import ToggleButton from '@mui/material/ToggleButton';
import ToggleButtonGroup from '@mui/material/ToggleButtonGroup';
import type { ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { Select } from '@/components/ui/select';
import { Inline } from '@/components/ui/stack';
import { useCompanyTime } from '@/components/ui/time';
import { dayAfter, daysFrom, weekdayOf } from '@/lib/common/days';
import { day as daySchema } from '@/lib/contract/fields';
import { meetingMessages } from '../messages';
import type { Room } from './lanes';
import { timelineMessages } from './messages';

export interface View {
  day: string;
  days: string[];
  isWeek: boolean;
  roomId: string;
}

const isDay = (text: string): boolean => daySchema.safeParse(text).success;

/** What the address asks for. */
export function useView(): View {
  const [{ query }, today] = [useRoute(), useCompanyTime().slice(0, 10)];
  const [asked, isWeek] = [query.get('day') ?? '', query.get('span') === 'week'];
  const day = isDay(asked) ? asked : today;
  const monday = dayAfter(day, -weekdayOf(day));
  return {
    day,
    isWeek,
    days: isWeek ? daysFrom(monday, dayAfter(monday, 6)) : [day],
    roomId: query.get('room') ?? '',
  };
}

export function Toolbar({ rooms }: { rooms: Room[] }): ReactNode {
  const [t, words, { setQuery }] = [
    useMessages(timelineMessages),
    useMessages(meetingMessages),
    useRoute(),
  ];
  const { day, days, isWeek, roomId } = useView();
  const step = (steps: number): void => setQuery({ day: dayAfter(day, steps * days.length) });
  return (
    <Inline>
      <IconAction label={t.earlier} onClick={() => step(-1)}>
        <ChevronLeft />
      </IconAction>
      <OutlinedInput
        type="date"
        value={day}
        inputProps={{ 'aria-label': t.date }}
        onChange={({ target }) => isDay(target.value) && setQuery({ day: target.value })}
      />
      <IconAction label={t.later} onClick={() => step(1)}>
        <ChevronRight />
      </IconAction>
      <Button onClick={() => setQuery({ day: undefined })}>{t.today}</Button>
      <ToggleButtonGroup
        exclusive
        color="primary"
        aria-label={t.span}
        value={isWeek ? 'week' : ''}
        onChange={(_event, span: string | null) => span !== null && setQuery({ span })}
        sx={{ '& button': { px: 1.5, py: 0.5 } }}
      >
        <ToggleButton value="">{t.day}</ToggleButton>
        <ToggleButton value="week">{t.week}</ToggleButton>
      </ToggleButtonGroup>
      <Select
        label={words.room}
        value={roomId}
        options={[
          { value: '', label: t.allRooms },
          ...rooms.map(({ id, name }) => ({ value: id, label: name })),
        ]}
        onChange={(room) => setQuery({ room })}
      />
    </Inline>
  );
}
