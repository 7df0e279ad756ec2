import ChevronRight from '@mui/icons-material/ChevronRight';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { AppLink } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { BORDER, FOCUS_RING } from '@/components/ui/theme';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { monthAfter } from '@/lib/common/months';
import type { RequestOf } from '@/lib/contract/call';
import { getPayFile } from '@/lib/contract/pay-people';
import { saveEntry } from '@/lib/contract/pay-runs';
import { isFault, payFilePath, type CheckKind } from '@/lib/contract/pay-words';
import { CHECK_WORDS } from './check-words';
import { runMessages } from './messages';
import { changeOf, useRefreshRuns, type Run, type RunReport } from './parts';

type Check = RunReport['checks'][number];

/** The usual comings and goings, which need no second look. */
const NEWS: CheckKind[] = ['leftOut', 'joiner', 'leaver', 'raise'];
const MOST_UNFOLDED = 5;

const GROUP = {
  borderTop: BORDER,
  '& summary': {
    ...{ display: 'flex', alignItems: 'center', gap: 0.75, minHeight: 38 },
    ...{ cursor: 'pointer', listStyle: 'none', '&:focus-visible': FOCUS_RING },
  },
  '& summary svg': { fontSize: 18, color: 'text.secondary' },
  '&[open] summary svg': { transform: 'rotate(90deg)' },
  '& ul': { m: 0, mb: 1, p: 0, listStyle: 'none' },
  '& li': {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    columnGap: 1.5,
    minHeight: 28,
  },
};

function Found({
  run,
  kind,
  found,
}: {
  run: Run;
  kind: CheckKind;
  found: Check['list'][number];
}): ReactNode {
  const { userId, name, detail } = found;
  const [t, refresh, mayCall] = [useMessages(runMessages), useRefreshRuns(), useMayCall()];
  const enter = useAction((entry: Partial<RequestOf<typeof saveEntry>>) =>
    api(saveEntry, { id: run.id, userId: userId ?? '', ...entry }).finally(refresh),
  );
  const remedy = found.remedy
    ? { ...found.remedy, label: t.correct, note: t.correctionNote(monthAfter(run.month, -1)) }
    : isFault(kind) && { label: t.leaveOut, isLeftOut: true };
  return (
    <li>
      {userId && mayCall(getPayFile) ? <AppLink to={payFilePath(userId)}>{name}</AppLink> : name}
      <span>{kind === 'backPay' ? changeOf(detail, '0') : detail}</span>
      {remedy && userId && run.actions.includes('edit') && (
        <Button
          size="small"
          loading={enter.isRunning}
          onClick={() => enter.run(remedy)}
          sx={{ ml: 'auto' }}
        >
          {remedy.label}
        </Button>
      )}
    </li>
  );
}

export function Checks({ run, checks }: { run: Run; checks: Check[] }): ReactNode {
  const [t, { locale }] = [useMessages(runMessages), useLocale()];
  return (
    <Panel title={t.checks}>
      {checks.length === 0 && <Typography color="textSecondary">{t.allWell}</Typography>}
      {checks.map(({ kind, count, list }) => {
        const [title, advice] = CHECK_WORDS[locale][kind];
        const tone = isFault(kind) ? 'error' : NEWS.includes(kind) ? 'info' : 'warning';
        return (
          <Box
            component="details"
            key={kind}
            aria-label={title}
            open={count <= MOST_UNFOLDED}
            sx={GROUP}
          >
            <summary>
              <ChevronRight />
              <b style={{ fontWeight: 500 }}>{title}</b>
              <Tag tone={tone}>{count}</Tag>
              {isFault(kind) && <Tag tone={tone}>{t.mustMend}</Tag>}
            </summary>
            <Box sx={{ pl: 3 }}>
              <Typography variant="body2" color="textSecondary">
                {advice}
              </Typography>
              <ul>
                {list.map((found) => (
                  <Found key={found.userId ?? found.detail} run={run} kind={kind} found={found} />
                ))}
                {count > list.length && <li>{t.andMore(count - list.length)}</li>}
              </ul>
            </Box>
          </Box>
        );
      })}
    </Panel>
  );
}
