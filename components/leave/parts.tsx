import type { ReactNode } from 'react';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { useRefresh } from '@/components/ui/use-call';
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
