import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import * as z from 'zod';
import { RoutePreview } from '@/components/approvals/apply/public';
import { useRefreshApprovals } from '@/components/approvals/panel/public';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded } from '@/components/ui/upload/use-uploads';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { CONTRACT_TERM_LABELS } from '@/lib/contract/contract-words';
import {
  endContract,
  recallContract,
  resumeContract,
  setScans,
  submitContract,
  voidContract,
  type ContractAction,
} from '@/lib/contract/contracts';
import { contractMessages } from '../messages';
import { useRefreshContracts, type Detail } from '../parts';
import { useScans } from '../use-scans';

interface Props<Action = ContractAction> {
  action: Action;
  detail: Detail;
  onClose: () => void;
}

function useSave(onClose: () => void): (writing: Promise<unknown>) => Promise<void> {
  const [refresh, refreshApprovals] = [useRefreshContracts(), useRefreshApprovals()];
  return async (writing) => {
    await writing.finally(() => Promise.all([refresh(), refreshApprovals()]));
    onClose();
  };
}

function SubmitDialog({ detail: { id, version, asking }, onClose }: Props): ReactNode {
  const [t, save] = [useMessages(contractMessages), useSave(onClose)];
  const form = useCallForm({
    schema: submitContract.request,
    defaultValues: { id, version, choices: {}, wantsFixedTerm: false },
    async onSubmit(values) {
      await save(api(submitContract, values, { quiet: true }));
      showMessage('success', t.submitted);
    },
  });
  return (
    <FormDialog title={t.submit} submitLabel={t.submit} width={440} form={form} onClose={onClose}>
      <Typography color="textSecondary">{t.submitLead}</Typography>
      {asking?.isOpenEndedDue && (
        <CheckboxField name="wantsFixedTerm" label={t.wantsFixedTerm} hint={t.openEndedDue} />
      )}
      {asking && (
        <RoutePreview
          kindId={asking.kindId}
          id={asking.returnedId}
          subjectId={asking.subjectId}
          values={asking.values}
        />
      )}
    </FormDialog>
  );
}

const WITH_REASON = {
  recall: recallContract,
  void: voidContract,
  end: endContract,
  resume: resumeContract,
};

function ReasonDialog({ action, detail, onClose }: Props<keyof typeof WITH_REASON>): ReactNode {
  const [t, { locale }, save] = [useMessages(contractMessages), useLocale(), useSave(onClose)];
  const form = useCallForm({
    schema: WITH_REASON[action].request,
    defaultValues: { id: detail.id, reason: '', lastDay: '' },
    onSubmit: (values) => save(api(WITH_REASON[action], values, { quiet: true })),
  });
  return (
    <FormDialog title={t[action]} submitLabel={t[action]} width={440} form={form} onClose={onClose}>
      <TextField name="reason" label={t.reason} hint={t[`${action}Hint`]} required autoFocus />
      {action === 'end' && (
        <TextField
          name="lastDay"
          label={CONTRACT_TERM_LABELS.endDate[locale]}
          type="date"
          required
        />
      )}
    </FormDialog>
  );
}

function ScansDialog({ action, detail, onClose }: Props): ReactNode {
  const [t, save, uploads] = [
    useMessages(contractMessages),
    useSave(onClose),
    useScans(detail.scans),
  ];
  const form = useCallForm({
    schema: z.object({}),
    defaultValues: { id: detail.id, version: detail.version },
    async onSubmit(values) {
      requireUploaded(uploads);
      await save(
        api(setScans, { ...values, urls: uploads.files.map(({ url }) => url) }, { quiet: true }),
      );
    },
  });
  const isBusy = uploads.running.length > 0 || uploads.files.some(({ id }) => id);
  return (
    <FormDialog title={t[action]} form={form} isBusy={isBusy} onClose={onClose}>
      {action === 'paper' && <Typography color="textSecondary">{t.paperLead}</Typography>}
      <UploadArea label={t.scanFiles} uploads={uploads} />
    </FormDialog>
  );
}

export function ActionDialog(props: Props): ReactNode {
  const { action } = props;
  if (action === 'submit') return <SubmitDialog {...props} />;
  if (action === 'recall' || action === 'void' || action === 'end' || action === 'resume')
    return <ReasonDialog {...props} action={action} />;
  return <ScansDialog {...props} />;
}
