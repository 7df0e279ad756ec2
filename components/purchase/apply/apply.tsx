import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RequestForm, RoutePreview, useRequestForm } from '@/components/approvals/apply/public';
import { DictionaryField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { ReplyOf } from '@/lib/contract/call';
import {
  getPurchase,
  getPurchaseForm,
  listPurchases,
  PURCHASE_CATEGORY,
  purchaseForm,
  purchasePath,
  requestPurchase,
  totalOf,
} from '@/lib/contract/purchase';
import { purchaseMessages } from '../messages';
import { BLANK_LINE, LineFields } from './line-fields';
import { QuoteFields } from './quote-fields';

type Start = ReplyOf<typeof getPurchaseForm>;

interface Typed extends Record<
  'title' | 'category' | 'reason' | 'neededBy' | 'soleReason',
  string
> {
  lines: (typeof BLANK_LINE)[];
  quotes: { supplier: string; amount: string; fileUrl: string }[];
}

function startingValues(from: Start['from']): Typed {
  const { title = '', category = '', reason = '', neededBy = '', soleReason = '' } = from ?? {};
  return {
    ...{ title, category, reason, neededBy, soleReason },
    lines: from?.lines.map(({ item, spec, quantity, unitPrice }) => ({
      item,
      spec,
      quantity: String(quantity),
      unitPrice,
    })) ?? [BLANK_LINE],
    quotes:
      from?.quotes.map(({ supplier, amount, files }) => ({
        supplier,
        amount,
        fileUrl: files[0]?.url ?? '',
      })) ?? [],
  };
}

/** It watches the values itself, so that typing redraws nothing else. */
function Route(props: { kindId: string; id?: string }): ReactNode {
  const { title, category, reason, neededBy, soleReason, lines } = useWatch() as Typed;
  const values = { title, category, reason, neededBy, soleReason, lines, total: totalOf(lines) };
  return <RoutePreview {...props} values={values} />;
}

function Filling({ kindId, from, id, ...rule }: Start & { id?: string }): ReactNode {
  const [t, refresh] = [useMessages(purchaseMessages), useRefresh()];
  const form = useRequestForm({
    schema: purchaseForm,
    defaultValues: startingValues(from),
    async send(values) {
      const made = await api(requestPurchase, { ...values, id }, { quiet: true });
      void refresh(listPurchases, getPurchase);
      return made;
    },
    pathOf: purchasePath,
  });
  return (
    <Page title={t.apply} width={1100}>
      <RequestForm form={form} route={<Route kindId={kindId} id={id} />}>
        <TextField name="title" label={t.title} required />
        <FormRow>
          <DictionaryField name="category" label={t.category} type={PURCHASE_CATEGORY} required />
          <TextField name="neededBy" label={t.neededBy} type="date" />
        </FormRow>
        <TextField name="reason" label={t.reason} required multiline minRows={2} maxRows={10} />
        <LineFields />
        <QuoteFields {...rule} known={from?.quotes.flatMap(({ files }) => files) ?? []} />
      </RequestForm>
    </Page>
  );
}

export function ApplyForPurchase(): ReactNode {
  const fromId = useRoute().query.get('from') ?? undefined;
  const query = useCall(getPurchaseForm, { fromId }, { once: true, quiet: true });
  return (
    <Loaded query={query}>
      {(start) => <Filling {...start} id={start.from?.isReturned ? fromId : undefined} />}
    </Loaded>
  );
}
