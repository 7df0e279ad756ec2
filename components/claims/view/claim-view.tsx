import PrintOutlined from '@mui/icons-material/PrintOutlined';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import useMediaQuery from '@mui/material/useMediaQuery';
import type { UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { RequestPanel } from '@/components/approvals/panel/public';
import { Facts } from '@/components/ui/facts';
import { Form } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { AppLink } from '@/components/ui/route';
import { useCall } from '@/components/ui/use-call';
import { withSign } from '@/lib/common/money';
import { getClaim } from '@/lib/contract/claims';
import { claimMessages } from '../messages';
import { POLL_MS, StateTag, useRefreshClaims, type Detail } from '../parts';
import { CoverSheet } from './cover-sheet';
import { InvoicePane } from './invoice-pane';
import { LineList } from './line-list';
import { viewMessages } from './messages';
import { PaymentPanel } from './payment-panel';
import { Totals } from './totals';
import { useReview } from './use-review';

export const useClaim = (id: string): UseQueryResult<Detail> =>
  useCall(getClaim, { id }, { quiet: true, staleMs: 0, pollMs: POLL_MS });

interface ClaimViewProps {
  claim: Detail;
  heading: 'h1' | 'h2';
  /** Told whether there are cuts that leaving would lose. */
  onUnsaved?: (isUnsaved: boolean) => void;
}

const COLUMN = { display: 'flex', flexDirection: 'column', gap: 2 };

function Summary({ claim }: { claim: Detail }): ReactNode {
  const t = useMessages(claimMessages);
  const { purchase } = claim;
  return (
    <Facts
      items={[
        [t.claimant, [claim.userName, claim.deptName].filter(Boolean).join(' · ')],
        [t.number, `${claim.number} · ${claim.createDate.slice(0, 16)}`],
        [t.entity, claim.entityName],
        [t.dueDate, claim.dueDate],
        [
          t.purchase,
          purchase && (
            <AppLink to={`/purchaseAudit/${purchase.id}`} translate="no">
              {purchase.number} {purchase.title} · {withSign(purchase.amount)}
            </AppLink>
          ),
        ],
        [t.note, claim.note && <span style={{ whiteSpace: 'pre-wrap' }}>{claim.note}</span>],
      ]}
    />
  );
}

function Advances({ advances }: Detail): ReactNode {
  const t = useMessages(viewMessages);
  return [true, false].map((isChosen) => {
    const list = advances
      .filter((advance) => advance.isChosen === isChosen)
      .map(({ title, amount }) => `${title} ${withSign(amount)}`)
      .join(', ');
    return (
      list && (
        <Alert key={String(isChosen)} severity={isChosen ? 'info' : 'warning'}>
          {isChosen ? t.willOffset(list) : t.alsoOwes(list)}
        </Alert>
      )
    );
  });
}

function Contents({ claim, heading, onUnsaved }: ClaimViewProps): ReactNode {
  const [t, refresh] = [useMessages(viewMessages), useRefreshClaims()];
  const [isPrinting, setPrinting] = useState(false);
  const [shownAt, setShownAt] = useState(0);
  const hasRoom = useMediaQuery('(min-width: 1100px)');
  const hasPane = hasRoom && claim.lines.some(({ files }) => files.length > 0);
  const mayCut = claim.actions.includes('cut');
  const review = useReview(claim, onUnsaved);

  return (
    <Box
      sx={{
        display: 'grid',
        gap: 2.5,
        gridTemplateColumns: hasPane ? 'minmax(0, 1fr) minmax(0, 1fr)' : 'minmax(0, 760px)',
      }}
    >
      <Box sx={COLUMN}>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
          <Typography
            variant="h2"
            component={heading}
            translate="no"
            sx={{ overflowWrap: 'anywhere' }}
          >
            {claim.title}
          </Typography>
          <StateTag {...claim} />
          <Button
            startIcon={<PrintOutlined />}
            onClick={() => setPrinting(true)}
            sx={{ ml: 'auto' }}
          >
            {t.cover}
          </Button>
        </Box>
        <Summary claim={claim} />
        <Form form={review.form} submitOnEnter={false}>
          <LineList
            claim={claim}
            mayCut={mayCut}
            shownAt={hasPane ? shownAt : undefined}
            onShow={setShownAt}
          />
          <Totals claim={claim} mayCut={mayCut} />
          <Advances {...claim} />
          {mayCut && <TextField name="comment" label={t.comment} multiline />}
        </Form>
        <PaymentPanel claim={claim} />
        <RequestPanel
          pinsDecision
          id={claim.id}
          onChange={() => void refresh()}
          onApprove={mayCut ? review.approve : undefined}
        />
      </Box>
      {hasPane && <InvoicePane key={shownAt} claim={claim} at={shownAt} />}
      {isPrinting && <CoverSheet claim={claim} onDone={() => setPrinting(false)} />}
    </Box>
  );
}

/** A claim beside its invoices. It starts afresh when its lines do, so no cut outlives what it was for. */
export function ClaimView(props: ClaimViewProps): ReactNode {
  const { id, lines, actions } = props.claim;
  const key = [id, actions.includes('cut'), ...lines.map((line) => `${line.id}:${line.approved}`)];
  return <Contents key={key.join()} {...props} />;
}
