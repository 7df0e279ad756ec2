import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { PlainTable } from '@/components/ui/plain-table';
import { useNavigate } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall, useRefresh } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import type { Read, ReplyOf } from '@/lib/contract/call';
import { pathOfContract } from '@/lib/contract/contracts';
import {
  convertIntern,
  getIntern,
  listInterns,
  setPaidDays,
  type internRow,
} from '@/lib/contract/interns';
import { TermsFields, termsForm } from '../terms';
import { internMessages } from './messages';

interface Props {
  intern: Read<typeof internRow>;
  month: string;
  onClose: () => void;
}

export function DaysDialog({ intern, month, onClose }: Props): ReactNode {
  const [t, refresh] = [useMessages(internMessages), useRefresh()];
  const { id, name, workdays, paidDays } = intern;
  const changes = useCall(getIntern, { id }, { once: true }).data?.changes ?? [];
  const form = useCallForm({
    schema: setPaidDays.request,
    defaultValues: { id, month, days: String(paidDays ?? workdays), reason: '' },
    onSubmit: (values) =>
      api(setPaidDays, values, { quiet: true })
        .finally(() => refresh(listInterns))
        .then(onClose),
  });
  return (
    <FormDialog title={t.daysTitle(name, month)} form={form} onClose={onClose}>
      <TextField
        name="days"
        label={t.paidDays}
        hint={t.daysHint(workdays)}
        inputMode="decimal"
        required
        autoFocus
      />
      <TextField name="reason" label={t.reason} hint={t.reasonHint} />
      {changes.length > 0 && (
        <PlainTable
          label={t.changes}
          rows={changes}
          columns={[
            { label: t.month, render: (change) => change.month },
            { label: t.paidDays, isNumber: true, render: (change) => change.days },
            { label: t.by, render: (change) => `${change.by} · ${change.date.slice(0, 10)}` },
            { label: t.reason, render: (change) => change.reason },
          ]}
        />
      )}
    </FormDialog>
  );
}

function ConvertForm({
  intern,
  job,
  onClose,
}: Props & Pick<ReplyOf<typeof getIntern>, 'job'>): ReactNode {
  const [t, refresh, navigate] = [useMessages(internMessages), useRefresh(), useNavigate()];
  const form = useCallForm({
    schema: convertIntern.request,
    defaultValues: { id: intern.id, terms: termsForm({ ...job, startDate: useToday() }) },
    async onSubmit(values) {
      const { contractId } = await api(convertIntern, convertIntern.request.parse(values), {
        quiet: true,
      });
      await refresh(listInterns);
      onClose();
      navigate(pathOfContract(contractId));
    },
  });
  return (
    <FormDialog
      width={620}
      title={t.convertTitle(intern.name)}
      submitLabel={t.convert}
      form={form}
      onClose={onClose}
    >
      <Typography color="textSecondary">{t.convertLead}</Typography>
      <TermsFields
        isRegular
        manager={job.managerId ? { id: job.managerId, name: job.managerName } : undefined}
      />
    </FormDialog>
  );
}

export function ConvertDialog(props: Props): ReactNode {
  const t = useMessages(internMessages);
  const query = useCall(getIntern, { id: props.intern.id }, { once: true, quiet: true });
  if (query.data) return <ConvertForm {...props} job={query.data.job} />;
  return (
    <Dialog width={620} title={t.convertTitle(props.intern.name)} onClose={props.onClose}>
      <Loaded query={query}>{() => null}</Loaded>
    </Dialog>
  );
}
