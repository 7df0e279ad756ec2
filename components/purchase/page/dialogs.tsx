import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useWatch, type FieldValues } from 'react-hook-form';
import type * as z from 'zod';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm, type CallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { newRequestKey } from '@/lib/client/request-key';
import { exceeds, withSign, yuanOf } from '@/lib/common/money';
import {
  cancelPurchase,
  closePurchase,
  orderPurchase,
  receivePurchase,
  type PurchaseAction,
} from '@/lib/contract/purchase';
import { purchaseMessages } from '../messages';
import { useRefreshPurchase, type Detail } from './detail';

const QUIET = { quiet: true };

interface Props {
  /** As it was when the dialog opened. */
  purchase: Detail;
  onClose: () => void;
}

function useStepForm<Values extends FieldValues>(
  { request: schema }: { request: z.ZodType },
  defaultValues: Values,
  send: (values: Values) => Promise<unknown>,
  onClose: () => void,
): CallForm<Values> {
  const refresh = useRefreshPurchase();
  return useCallForm({
    schema,
    defaultValues,
    onSubmit: (values) => send(values).finally(refresh).then(onClose),
  });
}

function OrderDialog({ purchase, onClose }: Props): ReactNode {
  const t = useMessages(purchaseMessages);
  const { id, version, order, total, quotes, receipts, approved } = purchase;
  const form = useStepForm(
    orderPurchase,
    {
      id,
      version,
      supplier: order?.supplier ?? '',
      cost: order?.cost ?? total,
      note: order?.note ?? '',
    },
    async (values) => {
      if ((await api(orderPurchase, values, QUIET)).needsApproval)
        showMessage('success', t.askedAgain);
    },
    onClose,
  );
  const ceiling = approved?.ceiling ?? total;
  const cost = yuanOf(useWatch({ control: form.control, name: 'cost' }));
  const isOver =
    receipts.length === 0 && exceeds(cost, ceiling) && exceeds(cost, order?.cost ?? '0');
  const title = order?.orderDate ? t.amend : t.order;
  const choose = ({ supplier, amount }: Detail['quotes'][number]): void => {
    form.setValue('supplier', supplier, { shouldDirty: true, shouldValidate: true });
    form.setValue('cost', amount, { shouldDirty: true, shouldValidate: true });
  };
  return (
    <FormDialog
      title={title}
      submitLabel={isOver ? t.askAgain : title}
      form={form}
      onClose={onClose}
    >
      {quotes.length > 0 && (
        <Box role="group" aria-label={t.quotes} sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
          {quotes.map((quote) => (
            <Button key={quote.supplier} size="small" translate="no" onClick={() => choose(quote)}>
              {quote.supplier} {withSign(quote.amount)}
            </Button>
          ))}
        </Box>
      )}
      <TextField name="supplier" label={t.supplier} required autoFocus />
      <TextField
        name="cost"
        label={t.cost}
        hint={(receipts.length > 0 ? t.most : t.ceiling)(withSign(ceiling))}
        required
      />
      <TextField
        name="note"
        label={isOver ? t.why : t.note}
        required={isOver}
        multiline
        minRows={2}
      />
    </FormDialog>
  );
}

function ReceiveDialog({ purchase, onClose }: Props): ReactNode {
  const t = useMessages(purchaseMessages);
  const [requestKey] = useState(newRequestKey);
  const due = purchase.lines
    .map((line) => ({ ...line, left: line.quantity - line.received }))
    .filter(({ left }) => left > 0);
  const counts = due.map(({ id, left }) => ({ lineId: id, quantity: String(left) }));
  const form = useStepForm(
    receivePurchase,
    { id: purchase.id, requestKey, counts, note: '' },
    (values) => api(receivePurchase, values, QUIET),
    onClose,
  );
  return (
    <FormDialog title={t.receive} submitLabel={t.receive} form={form} onClose={onClose}>
      {due.map(({ id, item, spec, left }, at) => (
        <TextField
          key={id}
          name={`counts.${at}.quantity`}
          label={spec ? `${item} · ${spec}` : item}
          hint={t.left(left)}
          autoFocus={at === 0}
        />
      ))}
      <TextField name="note" label={t.note} multiline minRows={2} />
    </FormDialog>
  );
}

function CloseDialog({ purchase: { id, cost, claim }, onClose }: Props): ReactNode {
  const t = useMessages(purchaseMessages);
  const form = useStepForm(
    closePurchase,
    { id, cost, note: '' },
    (values) => api(closePurchase, values, QUIET),
    onClose,
  );
  return (
    <FormDialog title={t.close} submitLabel={t.close} form={form} onClose={onClose}>
      {!claim && <Typography color="textSecondary">{t.closing}</Typography>}
      <TextField name="note" label={t.why} required autoFocus multiline minRows={2} />
      {!claim && <TextField name="cost" label={t.cost} required />}
    </FormDialog>
  );
}

function CancelDialog({ purchase: { id }, onClose }: Props): ReactNode {
  const t = useMessages(purchaseMessages);
  const form = useStepForm(
    cancelPurchase,
    { id, note: '' },
    (values) => api(cancelPurchase, values, QUIET),
    onClose,
  );
  return (
    <FormDialog title={t.cancel} submitLabel={t.cancel} form={form} onClose={onClose}>
      <TextField name="note" label={t.why} required autoFocus multiline minRows={2} />
    </FormDialog>
  );
}

const DIALOGS = {
  order: OrderDialog,
  amend: OrderDialog,
  receive: ReceiveDialog,
  close: CloseDialog,
  cancel: CancelDialog,
};

export type Step = Exclude<PurchaseAction, 'claim'>;

export function StepDialog({ step, ...props }: Props & { step: Step }): ReactNode {
  const Shown = DIALOGS[step];
  return <Shown {...props} />;
}
