import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Print } from '@/components/ui/print';
import { useLinkTo } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getRequest } from '@/lib/contract/approvals';
import type { Action } from './action-dialog';
import type { Detail } from './event-words';
import { approvalMessages } from './messages';
import { StatusTag } from './parts';
import { POLL_MS } from './queries';
import { RequestActions } from './request-actions';
import { Timeline } from './timeline';
import { ValuesView } from './values-view';

const ActionDialog = onDemand(async () => (await import('./action-dialog')).ActionDialog);

function Heading({ kindName, status }: Detail): ReactNode {
  return (
    <Box component="span" sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
      <span translate="no">{kindName}</span>
      <StatusTag status={status} />
    </Box>
  );
}

function Contents({ detail, children }: { detail: Detail; children?: ReactNode }): ReactNode {
  const t = useMessages(approvalMessages);
  return (
    <>
      <ValuesView detail={detail} />
      {children}
      <Typography variant="h3">{t.timeline}</Typography>
      <Timeline {...detail} />
    </>
  );
}

interface RequestSheetProps {
  id: string;
  onClose: () => void;
  /** Opens the next request that waits for the reader. */
  onNext?: () => void;
}

export function RequestSheet({ id, onClose, onNext }: RequestSheetProps): ReactNode {
  const t = useMessages(approvalMessages);
  const query = useCall(getRequest, { id }, { quiet: true, staleMs: 0, pollMs: POLL_MS });
  const [acting, setActing] = useState<{ action: Action; detail: Detail }>();
  const [isPrinting, setPrinting] = useState(false);
  const linkTo = useLinkTo();
  const detail = query.data;
  const toPage = detail?.viewPath && (
    <Button {...linkTo(detail.viewPath)} sx={{ justifySelf: 'start', alignSelf: 'start' }}>
      {t.openInFull}
    </Button>
  );
  const actions = detail && (
    <>
      <RequestActions
        detail={detail}
        onAction={(action) => setActing({ action, detail })}
        onPrint={() => setPrinting(true)}
      />
      {onNext && (
        <Button variant="text" color="primary" onClick={onNext} sx={{ ml: 'auto' }}>
          {t.nextToDo}
        </Button>
      )}
    </>
  );
  return (
    <>
      <Dialog
        variant="side"
        width={620}
        title={detail ? <Heading {...detail} /> : t.centre}
        actions={actions}
        onClose={onClose}
      >
        {detail?.forName && <Alert severity="info">{t.actingFor(detail.forName)}</Alert>}
        <Loaded query={query}>{(shown) => <Contents detail={shown}>{toPage}</Contents>}</Loaded>
      </Dialog>
      {acting && <ActionDialog {...acting} onClose={() => setActing(undefined)} />}
      {detail && isPrinting && (
        <Print onDone={() => setPrinting(false)}>
          <Typography variant="h1">
            <Heading {...detail} />
          </Typography>
          <Contents detail={detail} />
        </Print>
      )}
    </>
  );
}
