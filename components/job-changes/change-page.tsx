import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { RequestPanel } from '@/components/approvals/panel/public';
import { DictionaryTag } from '@/components/ui/dictionary';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { useLinkTo, useRoute, useRouteParam } from '@/components/ui/route';
import { Inline, Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import type { ReplyOf } from '@/lib/contract/call';
import { pathOfChecklist } from '@/lib/contract/checklists';
import { getJobChange, TYPE_NAMES } from '@/lib/contract/job-changes';
import { STAFF_DICTIONARIES, STAFF_LABELS } from '@/lib/contract/staff-fields';
import { changeMessages } from './messages';
import { lineText, StateTag, useRefreshChanges } from './parts';

const CancelDialog = onDemand(async () => (await import('./cancel-dialog')).CancelDialog);

type Detail = ReplyOf<typeof getJobChange>;

function Overview(change: Detail): ReactNode {
  const [t, { locale }] = [useMessages(changeMessages), useLocale()];
  const { leaveReason, reason } = change;
  return (
    <Panel title={t.overview}>
      <Facts
        isRoomy
        items={[
          [t.person, change.userName],
          [change.type === 'leaving' ? t.lastDay : t.day, change.day],
          ...change.lines.map((line): [string, string] => [
            STAFF_LABELS[line.field][locale],
            lineText(line),
          ]),
          [
            t.leaveReason,
            leaveReason && (
              <DictionaryTag type={STAFF_DICTIONARIES.leaveReason} value={leaveReason} />
            ),
          ],
          [t.successor, change.successorName],
          [t.reason, reason && <span style={{ whiteSpace: 'pre-wrap' }}>{reason}</span>],
          [t.asker, change.askerName],
        ]}
      />
    </Panel>
  );
}

function Shown(change: Detail): ReactNode {
  const [t, { locale }, { setTitle }] = [useMessages(changeMessages), useLocale(), useRoute()];
  const [linkTo, refresh] = [useLinkTo(), useRefreshChanges()];
  const [isCancelling, setCancelling] = useState(false);
  const { id, type, state, outcome, warning, checklistId } = change;
  const title = `${TYPE_NAMES[type][locale]} · ${change.userName}`;
  useEffect(() => setTitle(title), [title, setTitle]);
  const cancel = type === 'leaving' ? t.cancelLeaving : t.cancel;
  const summary = (
    <>
      {change.number} <StateTag state={state} />
    </>
  );
  return (
    <Page title={title} summary={summary} width={1000}>
      <Stack aside={change.mayOpenRequest && <RequestPanel id={id} onChange={refresh} />}>
        {outcome && <Alert severity={state === 'failed' ? 'error' : 'info'}>{outcome}</Alert>}
        {warning && state === 'pending' && <Alert severity="warning">{warning}</Alert>}
        <Overview {...change} />
        <Inline>
          {checklistId && (
            <Button variant="contained" color="primary" {...linkTo(pathOfChecklist(checklistId))}>
              {t.checklist}
            </Button>
          )}
          {change.mayCancel && <Button onClick={() => setCancelling(true)}>{cancel}</Button>}
        </Inline>
      </Stack>
      {isCancelling && <CancelDialog id={id} title={cancel} onClose={() => setCancelling(false)} />}
    </Page>
  );
}

export function ChangePage(): ReactNode {
  const query = useCall(
    getJobChange,
    { id: useRouteParam('changeId') },
    { quiet: true, staleMs: 0 },
  );
  return <Loaded query={query}>{(change) => <Shown {...change} />}</Loaded>;
}
