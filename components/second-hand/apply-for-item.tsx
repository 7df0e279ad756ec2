import type { ReactNode } from 'react';
import { RequestForm, RoutePreview, useRequestForm } from '@/components/approvals/apply/public';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Loaded } from '@/components/ui/states';
import { useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { ReplyOf } from '@/lib/contract/call';
import {
  getOrderForm,
  listItems,
  listOrders,
  orderForm,
  orderItem,
} from '@/lib/contract/second-hand';
import { ItemCard } from './item-card';
import { goodsMessages } from './messages';

function Applying({
  kindId,
  item,
  note,
  id,
}: ReplyOf<typeof getOrderForm> & { id?: string }): ReactNode {
  const [t, refresh] = [useMessages(goodsMessages), useRefresh()];
  const { name, assetNo, price } = item;
  const form = useRequestForm({
    schema: orderForm,
    defaultValues: { note },
    send: (values) =>
      api(orderItem, { ...values, id, itemId: item.id, price }, { quiet: true }).finally(
        () => void refresh(listItems, listOrders),
      ),
  });
  return (
    <Page title={t.apply} lead={t.lead} width={820}>
      <RequestForm
        form={form}
        route={<RoutePreview kindId={kindId} id={id} values={{ name, assetNo, price }} />}
      >
        <ItemCard item={item} />
        <TextField name="note" label={t.note} multiline minRows={2} />
      </RequestForm>
    </Page>
  );
}

export function ApplyForItem(asked: { itemId?: string; fromId?: string }): ReactNode {
  const query = useCall(getOrderForm, asked, { once: true, quiet: true });
  return (
    <Loaded query={query}>
      {(start) => <Applying {...start} id={start.isReturned ? asked.fromId : undefined} />}
    </Loaded>
  );
}
