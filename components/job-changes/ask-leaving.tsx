import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RequestForm, RoutePreview, useRequestForm } from '@/components/approvals/apply/public';
import { useUser } from '@/components/ui/access';
import { DictionaryField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import { warningOf } from '@/lib/common/notice-period';
import {
  getPresentJob,
  jobChangePath,
  leavingForm,
  requestLeaving,
  RESIGNED,
} from '@/lib/contract/job-changes';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { changeMessages } from './messages';
import { Started, useRefreshChanges, type Start } from './parts';

function Filling({ kindId, from, id, isForOthers }: Start): ReactNode {
  const [t, { locale }, refresh] = [useMessages(changeMessages), useLocale(), useRefreshChanges()];
  const ownId = useUser().id;
  const form = useRequestForm({
    schema: leavingForm,
    defaultValues: {
      userId: from?.subject.id ?? (isForOthers ? null : ownId),
      leaveDate: from?.day ?? '',
      leaveReason: from?.leaveReason ?? RESIGNED,
      successorId: from?.successor?.id ?? null,
      reason: from?.reason ?? '',
    },
    send: (values) => api(requestLeaving, { ...values, id }, { quiet: true }).finally(refresh),
    pathOf: jobChangePath,
  });
  const [userId, leaveDate, leaveReason] = useWatch({
    control: form.control,
    name: ['userId', 'leaveDate', 'leaveReason'],
  });
  const isOwn = userId === ownId;
  const present = useCall(
    getPresentJob,
    { userId: userId ?? '', id },
    { enabled: Boolean(userId), quiet: true },
  );
  const warning =
    present.data &&
    leaveDate &&
    (isOwn || leaveReason === RESIGNED) &&
    warningOf(present.data, leaveDate);
  const subjectId = isOwn ? undefined : (userId ?? undefined);
  const route = present.data ? (
    <RoutePreview kindId={kindId} id={id} subjectId={subjectId} values={{ leaveDate }} />
  ) : (
    <div />
  );
  return (
    <RequestForm form={form} route={route}>
      {isForOthers && (
        <FormRow>
          <PersonField
            name="userId"
            label={t.person}
            hint={t.leaverHint}
            known={from && [from.subject]}
            required
          />
          {!isOwn && (
            <DictionaryField
              name="leaveReason"
              label={t.leaveReason}
              type={STAFF_DICTIONARIES.leaveReason}
              required
            />
          )}
        </FormRow>
      )}
      {present.error && <Alert severity="error">{messageOf(present.error)}</Alert>}
      <FormRow>
        <TextField name="leaveDate" label={t.lastDay} hint={t.lastDayHint} type="date" required />
        <PersonField
          name="successorId"
          label={t.successor}
          hint={t.successorHint}
          known={from?.successor && [from.successor]}
        />
      </FormRow>
      {warning && (
        <Alert severity="warning">
          <div>{warning[locale]}</div>
          {t.mayGoOn}
        </Alert>
      )}
      <TextField name="reason" label={t.reason} required multiline minRows={3} maxRows={10} />
    </RequestForm>
  );
}

export function AskToLeave(): ReactNode {
  return (
    <Page title={useMessages(changeMessages).leaving} width={1000}>
      <Started kind="leaving">{(start) => <Filling {...start} />}</Started>
    </Page>
  );
}
