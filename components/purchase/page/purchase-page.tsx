import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { RequestPanel } from '@/components/approvals/panel/public';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { useLinkTo, useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall, useRefresh } from '@/components/ui/use-call';
import { getPurchase, listPurchases } from '@/lib/contract/purchase';
import { purchaseMessages } from '../messages';
import { StateTag } from '../state-tag';
import type { Detail } from './detail';
import type { Step } from './dialogs';
import { Lines, Receipts } from './goods';
import { Quotes } from './quotes';
import { Stages } from './stages';
import { Order, Overview, Warnings } from './summary';

const StepDialog = onDemand(async () => (await import('./dialogs')).StepDialog);

const STACK = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 2,
  alignItems: 'start',
};
const COLUMNS = {
  ...STACK,
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 340px' },
};
const NEXT_STEP = { variant: 'contained', color: 'primary' } as const;

function Actions({ purchase }: { purchase: Detail }): ReactNode {
  const [t, linkTo] = [useMessages(purchaseMessages), useLinkTo()];
  const [opened, setOpened] = useState<{ step: Step; purchase: Detail }>();
  const next = purchase.actions.find((action) => ['order', 'receive', 'claim'].includes(action));
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, '&:empty': { display: 'none' } }}>
        {purchase.actions.map((action) => (
          <Button
            key={action}
            {...(action === next && NEXT_STEP)}
            {...(action === 'claim'
              ? linkTo(`/reimbursement/apply?purchase=${purchase.id}`)
              : { onClick: () => setOpened({ step: action, purchase }) })}
          >
            {t[action]}
          </Button>
        ))}
      </Box>
      {opened && <StepDialog {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function Shown({ purchase }: { purchase: Detail }): ReactNode {
  const [{ setTitle }, refresh] = [useRoute(), useRefresh()];
  const { id, title, number, state } = purchase;
  useEffect(() => setTitle(title), [title, setTitle]);
  const summary = (
    <>
      {number} <StateTag state={state} />
    </>
  );
  return (
    <Page title={title} summary={summary} width={1100}>
      <Box sx={STACK}>
        <Stages {...purchase} />
        <Actions purchase={purchase} />
        <Warnings {...purchase} />
        <Box sx={COLUMNS}>
          <Box sx={STACK}>
            <Overview {...purchase} />
            <Order {...purchase} />
            <Lines {...purchase} />
            <Receipts {...purchase} />
            <Quotes {...purchase} />
          </Box>
          <RequestPanel id={id} onChange={() => void refresh(getPurchase, listPurchases)} />
        </Box>
      </Box>
    </Page>
  );
}

export function PurchasePage(): ReactNode {
  const query = useCall(
    getPurchase,
    { id: useRouteParam('purchaseId') },
    { quiet: true, staleMs: 0 },
  );
  return <Loaded query={query}>{(purchase) => <Shown purchase={purchase} />}</Loaded>;
}
