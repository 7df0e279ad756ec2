import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RequestForm, RoutePreview, useRequestForm } from '@/components/approvals/apply/public';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { requireUploaded, type Uploads } from '@/components/ui/upload/use-uploads';
import { api } from '@/lib/client/api';
import { lesserOf, minus, sumOf, withSign, yuanOf } from '@/lib/common/money';
import { claimFacts } from '@/lib/contract/claim-rules';
import { claimForm, claimPathOf, submitClaim } from '@/lib/contract/claims';
import { claimMessages } from '../messages';
import { useRefreshClaims } from '../parts';
import type { TypedLine } from './line-fields';
import { Lines } from './lines';
import { applyMessages } from './messages';
import {
  AccountWarning,
  EntityField,
  firstEntityId,
  useEntity,
  WithStart,
  type Start,
} from './start';

interface Values {
  title: string;
  note: string;
  entityId: string | null;
  purchaseId: string;
  advanceIds: string[];
  lines: TypedLine[];
}

const schema = claimForm.omit({ purchaseId: true });

const wordOf = ({ number, title, amount }: Start['advances'][number]): string =>
  `${number} ${title} · ${withSign(amount)}`;

function firstValues(start: Start, purchaseId: string | null): Values {
  const { id, from, advances, purchases } = start;
  const purchase = purchases.find((one) => one.id === (from?.purchase?.id ?? purchaseId));
  const chosen = id && from ? from.advances.filter(({ isChosen }) => isChosen) : advances;
  // A copy of a claim that stands cannot have its invoices too.
  const isLive = from && ['unpaid', 'paying', 'paid', 'failed'].includes(from.state);
  return {
    title: from?.title ?? purchase?.title ?? '',
    note: from?.note ?? '',
    entityId: firstEntityId(start),
    purchaseId: purchase?.id ?? '',
    advanceIds: chosen.map((advance) => advance.id),
    lines: (from?.lines ?? []).map((line) => ({
      ...line,
      ...(isLive && { invoiceNo: '', invoiceCode: '', files: [] }),
    })),
  };
}

function Route({ start }: { start: Start }): ReactNode {
  const { title, note, purchaseId, lines } = useWatch() as Values;
  const purchase = start.purchases.find(({ id }) => id === purchaseId);
  const withCategories = lines.map((line) => ({
    ...line,
    category: start.categories.find(({ id }) => id === line.categoryId),
  }));
  const values = {
    ...claimFacts(title, withCategories),
    note,
    entity: useEntity(start)?.name,
    purchase: purchase && `${purchase.number} ${purchase.title}`,
  };
  return <RoutePreview kindId={start.kindId} id={start.id} values={values} />;
}

function AdvancesField({ advances }: Start): ReactNode {
  const t = useMessages(applyMessages);
  return (
    <Field<string[]> name="advanceIds" label={t.setAgainst}>
      {({ value, onChange }) =>
        advances.map((advance) => (
          <FormControlLabel
            key={advance.id}
            label={<span translate="no">{wordOf(advance)}</span>}
            control={<Checkbox checked={value.includes(advance.id)} />}
            onChange={(_event, isOn) =>
              onChange(isOn ? [...value, advance.id] : value.filter((id) => id !== advance.id))
            }
          />
        ))
      }
    </Field>
  );
}

function Total({ advances }: Start): ReactNode {
  const [t, own] = [useMessages(claimMessages), useMessages(applyMessages)];
  const { lines, advanceIds } = useWatch() as Values;
  const total = sumOf(lines.map(({ amount }) => yuanOf(amount)));
  const owed = sumOf(
    advances.filter(({ id }) => advanceIds.includes(id)).map(({ amount }) => amount),
  );
  return (
    <Typography role="status">
      {t.total} <b style={{ fontSize: 18 }}>{withSign(total)}</b>
      {advanceIds.length > 0 && ` · ${own.expected(withSign(minus(total, lesserOf(total, owed))))}`}
    </Typography>
  );
}

function Claiming({ start }: { start: Start }): ReactNode {
  const [t, refresh, { query }] = [useMessages(claimMessages), useRefreshClaims(), useRoute()];
  const [allUploads] = useState(() => new Map<string, Uploads>());
  const form = useRequestForm({
    schema,
    defaultValues: firstValues(start, query.get('purchase')),
    async send(values) {
      allUploads.forEach(requireUploaded);
      const sending = api(submitClaim, { ...values, id: start.id }, { quiet: true });
      return sending.finally(() => void refresh());
    },
    pathOf: claimPathOf,
  });
  return (
    <Page title={t.newClaim} width={1060}>
      <RequestForm form={form} route={<Route start={start} />}>
        <AccountWarning {...start} />
        <FormRow>
          <TextField name="title" label={t.title} required />
          <EntityField start={start} label={t.buyer} />
        </FormRow>
        {start.purchases.length > 0 && (
          <SelectField
            name="purchaseId"
            label={t.purchase}
            options={start.purchases.map((one) => ({ value: one.id, label: wordOf(one) }))}
          />
        )}
        <Lines categories={start.categories} allUploads={allUploads} />
        {start.advances.length > 0 && <AdvancesField {...start} />}
        <TextField name="note" label={t.note} multiline minRows={2} />
        <Total {...start} />
      </RequestForm>
    </Page>
  );
}

export function ClaimForm(): ReactNode {
  return <WithStart type="claim">{(start) => <Claiming start={start} />}</WithStart>;
}
