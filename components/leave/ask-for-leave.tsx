import Alert from '@mui/material/Alert';
import { useEffect, useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import {
  FileField,
  RequestForm,
  RoutePreview,
  useRequestForm,
} from '@/components/approvals/apply/public';
import { PermissionGuard, useUser } from '@/components/ui/access';
import { SelectField } from '@/components/ui/form/choice-fields';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import {
  requireUploaded,
  type AttachedFile,
  type Uploads,
} from '@/components/ui/upload/use-uploads';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import { getRequestForm } from '@/lib/contract/approvals';
import type { ReplyOf } from '@/lib/contract/call';
import {
  getLeaveForm,
  leaveAsked,
  leaveForm,
  quoteLeave,
  requestLeave,
} from '@/lib/contract/leave';
import { MANAGE_LEAVE } from '@/lib/contract/leave-balances';
import { listLeaveTypes } from '@/lib/contract/leave-settings';
import { leaveMessages } from './messages';
import { HalfDayFields, useRefreshLeave } from './parts';

interface AskingProps extends ReplyOf<typeof getLeaveForm> {
  types: ReplyOf<typeof listLeaveTypes>['list'];
  /** Of the request that this one starts from. */
  values: { reason?: string; files?: AttachedFile[] };
  /** Of that request, if it was returned. */
  id?: string;
}

function Asking({ kindId, from, types, values, id }: AskingProps): ReactNode {
  const t = useMessages(leaveMessages);
  const [today, user, { locale }, refresh] = [
    useToday(),
    useUser(),
    useLocale(),
    useRefreshLeave(),
  ];
  const [allUploads] = useState(() => new Map<string, Uploads>());
  const form = useRequestForm({
    schema: leaveForm,
    defaultValues: {
      userId: null as string | null,
      typeId: from?.typeId ?? types[0]?.id ?? '',
      firstDay: from?.firstDay ?? today,
      firstHalf: from?.firstHalf ?? 'am',
      lastDay: from?.lastDay ?? today,
      lastHalf: from?.lastHalf ?? 'pm',
      reason: values.reason ?? '',
      files: values.files ?? [],
    },
    async send(filled) {
      allUploads.forEach(requireUploaded);
      return api(requestLeave, { ...filled, id }, { quiet: true }).finally(() => void refresh());
    },
    pathOf: (made, { userId }) =>
      `/leave/${userId && userId !== user.id ? 'records' : 'mine'}?id=${made}`,
  });
  const [userId, typeId, firstDay, firstHalf, lastDay, lastHalf] = useWatch({
    control: form.control,
    name: ['userId', 'typeId', 'firstDay', 'firstHalf', 'lastDay', 'lastHalf'],
  });
  const { getValues, setValue } = form;
  useEffect(() => {
    if (firstDay > getValues('lastDay')) setValue('lastDay', firstDay);
  }, [firstDay, getValues, setValue]);

  const asked = { userId, typeId, firstDay, firstHalf, lastDay, lastHalf };
  const enabled = leaveAsked.safeParse(asked).success;
  const { data: quote, error } = useCall(
    quoteLeave,
    { ...asked, id },
    { enabled, keepPrevious: true, quiet: true },
  );
  const fault = error ? messageOf(error) : quote?.fault;
  const options = types.map((type) => ({
    value: type.id,
    label: (locale === 'en' && type.nameEn) || type.name,
  }));
  const route = (
    <RoutePreview
      kindId={kindId}
      id={id}
      applicantId={userId ?? undefined}
      values={quote?.values ?? {}}
    />
  );
  return (
    <Page title={t.ask} width={1000}>
      <RequestForm form={form} route={route}>
        {!id && (
          <PermissionGuard permissions={[MANAGE_LEAVE]}>
            <PersonField name="userId" label={t.forWhom} hint={t.forWhomHint} />
          </PermissionGuard>
        )}
        <SelectField name="typeId" label={t.type} options={options} required />
        <HalfDayFields name="first" labels={[t.firstDay, t.firstHalf]} />
        <HalfDayFields name="last" labels={[t.lastDay, t.lastHalf]} />
        <Alert
          role="status"
          severity={fault ? 'warning' : 'info'}
          sx={{ visibility: enabled ? 'visible' : 'hidden' }}
        >
          {quote && !error && (
            <div>
              {t.cost(quote.days)}
              {quote.available !== undefined && t.available(quote.available)}
            </div>
          )}
          {fault}
        </Alert>
        <TextField name="reason" label={t.reason} multiline minRows={2} />
        <FileField
          name="files"
          label={t.proof}
          required={types.find((type) => type.id === typeId)?.needsProof}
          allUploads={allUploads}
        />
      </RequestForm>
    </Page>
  );
}

const FRESH = { once: true, quiet: true };

function Starting({
  fromId,
  ...start
}: ReplyOf<typeof getLeaveForm> & { fromId?: string }): ReactNode {
  const request = useCall(getRequestForm, { kindId: start.kindId, fromId }, FRESH);
  const types = useCall(listLeaveTypes, {}, FRESH);
  return (
    <Loaded query={request}>
      {({ values, isReturned }) => (
        <Loaded query={types}>
          {({ list }) => (
            <Asking
              {...start}
              types={list.filter(({ status }) => status === '0')}
              values={values}
              id={isReturned ? fromId : undefined}
            />
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

export function AskForLeave(): ReactNode {
  const fromId = useRoute().query.get('from') ?? undefined;
  const query = useCall(getLeaveForm, { fromId }, FRESH);
  return <Loaded query={query}>{(start) => <Starting {...start} fromId={fromId} />}</Loaded>;
}
