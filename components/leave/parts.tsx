import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { useRefresh } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { monthAfter } from '@/lib/common/months';
import { getAwayCalendar, HALVES, listLeaves, quoteLeave } from '@/lib/contract/leave';
import { getLeaveAccount, listLeaveBalances } from '@/lib/contract/leave-balances';
import { leaveMessages } from './messages';

export function useRefreshLeave(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(listLeaves, getLeaveAccount, listLeaveBalances, getAwayCalendar, quoteLeave);
}

/** The fields `{name}Day` and `{name}Half`. */
export function HalfDayFields({
  name,
  labels,
}: {
  name: string;
  labels: [string, string];
}): ReactNode {
  const t = useMessages(leaveMessages);
  const options = HALVES.map((value) => ({ value, label: t[value] }));
  return (
    <FormRow columns="2fr 1fr">
      <TextField name={`${name}Day`} label={labels[0]} type="date" required />
      <SelectField name={`${name}Half`} label={labels[1]} options={options} required />
    </FormRow>
  );
}

/** The month in the screen's address, or this one. */
export function useMonth(): string {
  const today = useToday();
  const asked = useRoute().query.get('month') ?? '';
  return /^2[01]\d\d-(0[1-9]|1[0-2])$/.test(asked) ? asked : today.slice(0, 7);
}

export function MonthSwitch(): ReactNode {
  const t = useMessages(leaveMessages);
  const [month, { setQuery }] = [useMonth(), useRoute()];
  const step = (steps: number): void =>
    setQuery({ month: monthAfter(month, steps), page: undefined });
  return (
    <>
      <IconAction label={t.earlier} onClick={() => step(-1)}>
        <ChevronLeft />
      </IconAction>
      <Typography aria-live="polite" noWrap sx={{ fontWeight: 500 }}>
        {month}
      </Typography>
      <IconAction label={t.later} onClick={() => step(1)}>
        <ChevronRight />
      </IconAction>
    </>
  );
}
