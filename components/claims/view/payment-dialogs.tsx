import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { newRequestKey } from '@/lib/client/request-key';
import { failPayment, repayAdvance, voidClaim } from '@/lib/contract/claim-payments';
import { claimMessages } from '../messages';
import { useRefreshClaims, type Detail } from '../parts';
import { viewMessages } from './messages';

const quiet = { quiet: true };

function useRecording(onClose: () => void): (writing: Promise<unknown>) => Promise<void> {
  const [t, refresh] = [useMessages(viewMessages), useRefreshClaims()];
  return async (writing) => {
    await writing.finally(refresh);
    showMessage('success', t.done);
    onClose();
  };
}

interface ReasonDialogProps {
  claimId: string;
  number: string;
  /** With it, that batch's payment has failed. Without, the claim is to be void. */
  batchId?: string;
  onClose: () => void;
}

export function ReasonDialog({ claimId, number, batchId, onClose }: ReasonDialogProps): ReactNode {
  const [t, own, record] = [
    useMessages(claimMessages),
    useMessages(viewMessages),
    useRecording(onClose),
  ];
  const form = useCallForm({
    schema: voidClaim.request.pick({ reason: true }),
    defaultValues: { reason: '' },
    onSubmit: ({ reason }) =>
      record(
        batchId
          ? api(failPayment, { id: batchId, claimId, reason }, quiet)
          : api(voidClaim, { id: claimId, reason }, quiet),
      ),
  });
  const [action, hint] = batchId ? [own.fail, own.failHint] : [own.void, own.voidHint];
  return (
    <FormDialog
      title={`${action} ${number}`}
      submitLabel={action}
      width={460}
      form={form}
      onClose={onClose}
    >
      <TextField name="reason" label={t.reason} hint={hint} required autoFocus />
    </FormDialog>
  );
}

export function RepayDialog({ claim, onClose }: { claim: Detail; onClose: () => void }): ReactNode {
  const [t, own, record] = [
    useMessages(claimMessages),
    useMessages(viewMessages),
    useRecording(onClose),
  ];
  const [requestKey] = useState(newRequestKey);
  const form = useCallForm({
    schema: repayAdvance.request,
    defaultValues: { id: claim.id, amount: claim.outstanding, note: '', requestKey },
    onSubmit: (values) => record(api(repayAdvance, values, quiet)),
  });
  return (
    <FormDialog title={own.repay} width={460} form={form} onClose={onClose}>
      <TextField name="amount" label={t.amount} inputMode="decimal" required autoFocus />
      <TextField name="note" label={own.repayNote} required />
    </FormDialog>
  );
}
