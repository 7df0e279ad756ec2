import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RequestForm, RoutePreview, useRequestForm } from '@/components/approvals/apply/public';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { dayAfter } from '@/lib/common/days';
import { sumOf, withSign } from '@/lib/common/money';
import { advanceForm, claimPathOf, submitAdvance } from '@/lib/contract/claims';
import { claimMessages } from '../messages';
import { useRefreshClaims } from '../parts';
import { applyMessages } from './messages';
import {
  AccountWarning,
  EntityField,
  firstEntityId,
  useEntity,
  WithStart,
  type Start,
} from './start';

function Route({ start }: { start: Start }): ReactNode {
  const [title, amount, dueDate, note] = useWatch({ name: ['title', 'amount', 'dueDate', 'note'] });
  const values = { title, amount, dueDate, note, entity: useEntity(start)?.name };
  return <RoutePreview kindId={start.kindId} id={start.id} values={values} />;
}

function Asking({ start }: { start: Start }): ReactNode {
  const [t, own] = [useMessages(claimMessages), useMessages(applyMessages)];
  const [today, refresh] = [useToday(), useRefreshClaims()];
  const { id, from, advances } = start;
  const form = useRequestForm({
    schema: advanceForm,
    defaultValues: {
      title: from?.title ?? '',
      amount: from?.amount ?? '',
      dueDate: (id && from?.dueDate) || dayAfter(today, 30),
      note: from?.note ?? '',
      entityId: firstEntityId(start),
    },
    send: (values) =>
      api(submitAdvance, { ...values, id }, { quiet: true }).finally(() => void refresh()),
    pathOf: claimPathOf,
  });
  return (
    <Page title={t.newAdvance} lead={own.advanceLead} width={900}>
      <RequestForm form={form} route={<Route start={start} />}>
        <AccountWarning {...start} />
        {advances.length > 0 && (
          <Alert severity="info">
            {own.alreadyOwed(withSign(sumOf(advances.map(({ amount }) => amount))))}
          </Alert>
        )}
        <TextField name="title" label={t.title} required />
        <FormRow>
          <TextField
            name="amount"
            label={t.amount}
            placeholder="0.00"
            inputMode="decimal"
            required
          />
          <TextField name="dueDate" label={t.dueDate} type="date" required />
        </FormRow>
        <EntityField start={start} label={t.entity} />
        <TextField name="note" label={t.note} multiline minRows={2} />
      </RequestForm>
    </Page>
  );
}

export function AdvanceForm(): ReactNode {
  return <WithStart type="advance">{(start) => <Asking start={start} />}</WithStart>;
}
