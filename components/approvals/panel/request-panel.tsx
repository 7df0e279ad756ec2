import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Panel } from '@/components/ui/panel';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { getRequest } from '@/lib/contract/approvals';
import type { Action } from '../action-dialog';
import type { Detail } from '../event-words';
import { approvalMessages } from '../messages';
import { POLL_MS } from '../queries';
import { RequestActions } from '../request-actions';
import { Timeline } from '../timeline';

const ActionDialog = onDemand(async () => (await import('../action-dialog')).ActionDialog);

interface RequestPanelProps {
  id: string;
  /** Something has happened to the request, here or elsewhere, so the page may be out of date. */
  onChange: () => void;
  /** Takes the place of the plain approval, for an area that records more with it. */
  onApprove?: (taskId: string) => void;
  /** At the end of a long flex column: an approver's buttons stay in view while it scrolls. */
  pinsDecision?: boolean;
}

const BUTTONS = { display: 'flex', flexWrap: 'wrap', gap: 1 };
const PINNED = {
  position: 'sticky',
  bottom: 0,
  zIndex: 1,
  py: 1.25,
  borderTop: BORDER,
  bgcolor: 'background.paper',
};

/** A request's timeline and actions, for an area's own page. */
export function RequestPanel(props: RequestPanelProps): ReactNode {
  const { id, onChange, onApprove, pinsDecision } = props;
  const t = useMessages(approvalMessages);
  const query = useCall(getRequest, { id }, { quiet: true, staleMs: 0, pollMs: POLL_MS });
  const [acting, setActing] = useState<{ action: Action; detail: Detail }>();

  const lastEvent = query.data?.events.at(-1)?.id;
  const seen = useRef(lastEvent);
  const changed = useEffectEvent(onChange);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== lastEvent) changed();
    seen.current = lastEvent;
  }, [lastEvent]);

  const choose = (action: Action, detail: Detail): void =>
    action === 'approve' && onApprove
      ? onApprove(detail.taskId ?? '')
      : setActing({ action, detail });
  const { data } = query;
  const actions = data && (
    <RequestActions detail={data} onAction={(action) => choose(action, data)} />
  );
  const isPinned = pinsDecision && data?.actions.includes('decide');
  return (
    <>
      <Panel title={t.timeline}>
        <Loaded query={query}>
          {(detail) => (
            <Box sx={{ display: 'grid', gap: 1.5 }}>
              {detail.forName && <Alert severity="info">{t.actingFor(detail.forName)}</Alert>}
              {!isPinned && <Box sx={BUTTONS}>{actions}</Box>}
              <Timeline {...detail} />
            </Box>
          )}
        </Loaded>
        {acting && <ActionDialog {...acting} onClose={() => setActing(undefined)} />}
      </Panel>
      {isPinned && <Box sx={{ ...BUTTONS, ...PINNED }}>{actions}</Box>}
    </>
  );
}
