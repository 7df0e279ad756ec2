import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { PlainTable } from '@/components/ui/plain-table';
import { AppLink } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useAction, useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { download } from '@/lib/client/download';
import { withSign } from '@/lib/common/money';
import type { ReplyOf } from '@/lib/contract/call';
import {
  cancelBatch,
  confirmBatch,
  getBankSheet,
  getBatch,
  type BatchState,
} from '@/lib/contract/claim-payments';
import { claimPathOf } from '@/lib/contract/claims';
import { claimMessages } from '../messages';
import { Money, POLL_MS, useRefreshClaims } from '../parts';
import { viewMessages } from '../view/messages';
import { ReasonDialog } from '../view/payment-dialogs';
import { deskMessages } from './messages';

type Batch = ReplyOf<typeof getBatch>;
type Payment = Batch['payments'][number];

const TONES = { sent: 'primary', paid: 'success', failed: 'error', cancelled: 'info' } as const;

export function BatchTag({ state }: { state: BatchState }): ReactNode {
  const tone = ({ open: 'primary', done: 'success', cancelled: 'info' } as const)[state];
  return <Tag tone={tone}>{useMessages(deskMessages)[state]}</Tag>;
}

function ConfirmDialog({ batch, onClose }: { batch: Batch; onClose: () => void }): ReactNode {
  const [t, own, refresh] = [
    useMessages(claimMessages),
    useMessages(deskMessages),
    useRefreshClaims(),
  ];
  const form = useCallForm({
    schema: confirmBatch.request,
    defaultValues: { id: batch.id, paidOn: useToday() },
    async onSubmit(values) {
      await api(confirmBatch, values, { quiet: true }).finally(refresh);
      onClose();
    },
  });
  return (
    <FormDialog
      title={own.confirm}
      submitLabel={own.confirm}
      width={440}
      form={form}
      onClose={onClose}
    >
      <Typography>
        {own.confirmDetail(batch.count - batch.failed, withSign(batch.total))}
      </Typography>
      <TextField name="paidOn" label={t.paidOn} type="date" required />
    </FormDialog>
  );
}

function Payments({ batch }: { batch: Batch }): ReactNode {
  const [t, own, view] = [
    useMessages(claimMessages),
    useMessages(deskMessages),
    useMessages(viewMessages),
  ];
  const [failing, setFailing] = useState<Payment>();
  const outcomeOf = (row: Payment): ReactNode => (
    <>
      <Tag tone={TONES[row.state]}>{view[row.state]}</Tag> {row.reason}
      {(row.state === 'sent' || row.state === 'paid') && (
        <Button size="small" onClick={() => setFailing(row)}>
          {view.fail}
        </Button>
      )}
    </>
  );
  return (
    <>
      {batch.state === 'open' && <Alert severity="info">{own.steps}</Alert>}
      <Facts
        items={[
          [t.state, <BatchTag key="" {...batch} />],
          [t.entity, batch.entityName],
          [t.total, <Money key="" amount={batch.total} />],
          [own.maker, `${batch.makerName} · ${batch.createDate.slice(0, 16)}`],
          [t.paidOn, batch.paidOn],
        ]}
      />
      <div>
        <PlainTable
          label={own.batches}
          rows={batch.payments}
          columns={[
            {
              label: t.number,
              isMinor: true,
              render: (row) => <AppLink to={claimPathOf(row.claimId)}>{row.number}</AppLink>,
            },
            { label: own.payee, render: (row) => row.payeeName },
            { label: own.account, isMinor: true, render: (row) => row.account },
            { label: t.amount, isNumber: true, render: (row) => withSign(row.amount) },
            { label: view.payment, render: outcomeOf },
          ]}
        />
      </div>
      {failing && (
        <ReasonDialog {...failing} batchId={batch.id} onClose={() => setFailing(undefined)} />
      )}
    </>
  );
}

export function BatchSheet({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const [t, confirm, refresh] = [useMessages(deskMessages), useConfirm(), useRefreshClaims()];
  const query = useCall(getBatch, { id }, { quiet: true, staleMs: 0, pollMs: POLL_MS });
  const [isConfirming, setConfirming] = useState(false);
  const batch = query.data;
  const save = useAction(() =>
    download(getBankSheet, { id }, { fallbackName: `${batch?.number}.xlsx` }),
  );
  const cancel = useAction(async () => {
    if (
      await confirm({
        title: t.cancelTitle,
        detail: t.cancelDetail,
        action: t.cancel,
        danger: true,
      })
    )
      await api(cancelBatch, { id }).finally(refresh);
  });
  const actions = batch?.state === 'open' && (
    <>
      <Button onClick={() => cancel.run()} sx={{ mr: 'auto' }}>
        {t.cancel}
      </Button>
      <Button
        startIcon={<FileDownloadOutlined />}
        loading={save.isRunning}
        onClick={() => save.run()}
      >
        {t.bankSheet}
      </Button>
      <Button variant="contained" color="primary" onClick={() => setConfirming(true)}>
        {t.confirm}
      </Button>
    </>
  );
  return (
    <>
      <Dialog
        variant="side"
        width={700}
        title={`${t.batch} ${batch?.number ?? ''}`}
        actions={actions}
        onClose={onClose}
      >
        <Loaded query={query}>{(shown) => <Payments batch={shown} />}</Loaded>
      </Dialog>
      {batch && isConfirming && (
        <ConfirmDialog batch={batch} onClose={() => setConfirming(false)} />
      )}
    </>
  );
}
