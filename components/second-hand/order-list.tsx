import Inventory2Outlined from '@mui/icons-material/Inventory2Outlined';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useMayCall, useUser } from '@/components/ui/access';
import { useConfirm } from '@/components/ui/confirm';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { ListPage } from '@/components/ui/list/list-page';
import type { RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { withThousands } from '@/lib/common/decimals';
import type { ReplyOf } from '@/lib/contract/call';
import {
  cancelOrder,
  confirmPayment,
  handOverItem,
  listItems,
  listOrders,
  ORDER_STATES,
  type OrderState,
} from '@/lib/contract/second-hand';
import { goodsMessages } from './messages';

type Row = ReplyOf<typeof listOrders>['list'][number];

const TONES: Partial<Record<OrderState, Tone>> = {
  pending: 'primary',
  unpaid: 'warning',
  paid: 'primary',
  handed: 'success',
};

/** An order's next step: its payment, or its handover. */
function StepDialog({ row, onClose }: { row: Row; onClose: () => void }): ReactNode {
  const [t, refresh] = [useMessages(goodsMessages), useRefresh()];
  const isPaying = row.state === 'unpaid';
  const form = useCallForm({
    schema: (isPaying ? confirmPayment : handOverItem).request,
    defaultValues: { id: row.id, paymentNote: '', isWiped: false },
    async onSubmit(values) {
      const writing = isPaying
        ? api(confirmPayment, values, { quiet: true })
        : api(handOverItem, values, { quiet: true });
      await writing.finally(() => refresh(listOrders));
      onClose();
    },
  });
  const title = isPaying ? t.pay : t.handOver;
  return (
    <FormDialog title={title} submitLabel={title} form={form} onClose={onClose}>
      <Typography>
        {row.userName} · {row.name} · ¥{withThousands(row.price)}
      </Typography>
      {isPaying && <TextField name="paymentNote" label={t.paymentNote} required autoFocus />}
      {!isPaying && row.needsWipe && <CheckboxField name="isWiped" label={t.isWiped} />}
    </FormDialog>
  );
}

export function OrderList(): ReactNode {
  const [t, user, mayCall, confirm, refresh] = [
    useMessages(goodsMessages),
    useUser(),
    useMayCall(),
    useConfirm(),
    useRefresh(),
  ];
  const [stepping, setStepping] = useState<Row>();
  const list = useList(listOrders, {
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'state',
        label: t.state,
        options: ORDER_STATES.map((value) => ({ value, label: t[value] })),
      },
    ],
  });
  const cancel = useAction(async ({ id, name }: Row) => {
    if (!(await confirm({ title: t.cancelTitle(name), action: t.cancel, danger: true }))) return;
    await api(cancelOrder, { id }).finally(() => refresh(listOrders, listItems));
  });
  const actionsOf = (row: Row): RowAction[] => {
    const [isOwn, isUnpaid, run] = [
      row.userId === user.id,
      row.state === 'unpaid',
      (): void => setStepping(row),
    ];
    return [
      isUnpaid && !isOwn && mayCall(confirmPayment) && { label: t.pay, run },
      row.state === 'paid' && !isOwn && mayCall(handOverItem) && { label: t.handOver, run },
      (isUnpaid || row.isReturned) &&
        (isOwn || mayCall(handOverItem)) && {
          label: t.cancel,
          danger: true,
          run: () => cancel.run(row),
        },
    ].filter((action) => action !== false);
  };
  return (
    <>
      <ListPage
        title={t.orders}
        list={list}
        empty={{ icon: <Inventory2Outlined />, title: t.noOrders }}
        rowActions={{ width: 210, of: actionsOf }}
        columns={[
          { key: 'name', label: t.name, width: 160, grow: 1 },
          { key: 'userName', label: t.person, width: 110 },
          { key: 'price', label: t.price, width: 120, render: ({ price }) => withThousands(price) },
          {
            key: 'paymentNote',
            label: t.payment,
            width: 160,
            muted: true,
            render: (row) => (row.state === 'unpaid' ? t.payBy(row.payBy) : row.paymentNote),
          },
          {
            key: 'state',
            label: t.state,
            width: 140,
            render: ({ state, isReturned }) => (
              <Tag tone={TONES[state]}>{isReturned ? t.returned : t[state]}</Tag>
            ),
          },
        ]}
      />
      {stepping && <StepDialog row={stepping} onClose={() => setStepping(undefined)} />}
    </>
  );
}
