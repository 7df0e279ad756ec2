import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RequestForm, RoutePreview, useRequestForm } from '@/components/approvals/apply/public';
import { SelectField } from '@/components/ui/form/choice-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { AppLink, useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { dayAfter } from '@/lib/common/days';
import {
  ACCESS_KINDS,
  accessForm,
  getAccessOptions,
  requestAccess,
} from '@/lib/contract/access-requests';
import type { ReplyOf } from '@/lib/contract/call';
import { accessMessages } from './messages';

const USUAL_DAYS = 90;

const kindOf = (target: string): 'role' | 'system' =>
  target.startsWith('system') ? 'system' : 'role';

function Asking({
  kindId,
  list,
  from,
  fromId,
}: ReplyOf<typeof getAccessOptions> & { fromId?: string }): ReactNode {
  const t = useMessages(accessMessages);
  const today = useToday();
  const id = from?.isReturned ? fromId : undefined;
  const form = useRequestForm({
    schema: accessForm,
    defaultValues: {
      target: from?.target ?? '',
      lastDay: from?.isReturned ? from.lastDay : dayAfter(today, USUAL_DAYS),
      reason: from?.reason ?? '',
    },
    send: (values) => api(requestAccess, { ...values, id }, { quiet: true }),
  });
  const [target, lastDay, reason] = useWatch({
    control: form.control,
    name: ['target', 'lastDay', 'reason'],
  });
  const chosen = list.find((option) => option.target === target);
  const values = {
    kind: ACCESS_KINDS[kindOf(target)],
    target: chosen?.value,
    adds: chosen?.adds,
    lastDay,
    reason,
  };
  const options = list.map((option) => ({
    value: option.target,
    label: `${t[kindOf(option.target)]} · ${option.name}`,
  }));
  return (
    <Page
      title={t.ask}
      lead={t.lead}
      width={1000}
      actions={<AppLink to="/approve/access">{t.past}</AppLink>}
    >
      <RequestForm form={form} route={<RoutePreview kindId={kindId} id={id} values={values} />}>
        <SelectField name="target" label={t.target} options={options} required />
        {chosen && (
          <Alert severity="info" sx={{ whiteSpace: 'pre-line' }}>
            {chosen.adds}
          </Alert>
        )}
        <TextField name="lastDay" label={t.lastDay} type="date" required />
        <TextField name="reason" label={t.reason} multiline minRows={3} required />
      </RequestForm>
    </Page>
  );
}

export function AskForAccess(): ReactNode {
  const fromId = useRoute().query.get('from') ?? undefined;
  const query = useCall(getAccessOptions, { fromId }, { once: true, quiet: true });
  return <Loaded query={query}>{(options) => <Asking {...options} fromId={fromId} />}</Loaded>;
}
