import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Panel, Panels } from '@/components/ui/panel';
import { PlainTable } from '@/components/ui/plain-table';
import { AppLink } from '@/components/ui/route';
import { Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { formatSize } from '@/lib/common/file-size';
import type { ReplyOf } from '@/lib/contract/call';
import { getStatus, runJob } from '@/lib/contract/status';
import { statusMessages } from './messages';

type Reply = ReplyOf<typeof getStatus>;

const POLL_MS = 10_000;
const TONES = { failed: 'error', running: 'primary', done: 'success', waiting: 'info' } as const;
const JOB = { display: 'flex', alignItems: 'center', gap: 1.5, py: 0.75, borderTop: BORDER };

function Job({ name, title, state, endTime, failures, error }: Reply['jobs'][number]): ReactNode {
  const [t, refresh] = [useMessages(statusMessages), useRefresh()];
  const run = useAction(async () => {
    await api(runJob, { name }).finally(() => refresh(getStatus));
    showMessage('success', t.ran(title));
  });
  const label = failures > 0 ? t.retry : t.run;
  return (
    <Box component="li" sx={JOB}>
      <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
        {title}
        <Typography variant="body2" color={error ? 'error' : 'textSecondary'} translate="no">
          {[endTime, error].filter(Boolean).join(' · ')}
        </Typography>
      </Box>
      <Tag tone={TONES[state]}>{state === 'failed' ? t.failedTimes(failures) : t[state]}</Tag>
      <CallGuard call={runJob}>
        <Button
          size="small"
          aria-label={`${label} ${title}`}
          loading={run.isRunning}
          onClick={() => run.run()}
          sx={{ flexShrink: 0 }}
        >
          {label}
        </Button>
      </CallGuard>
    </Box>
  );
}

function Content({ nodes, database, isInS3, outbox, jobs }: Reply): ReactNode {
  const t = useMessages(statusMessages);
  return (
    <Stack>
      <Panel title={t.nodes}>
        <PlainTable
          label={t.nodes}
          rows={nodes}
          columns={[
            { label: t.host, render: (node) => node.host },
            { label: t.version, isMinor: true, render: (node) => node.version },
            { label: t.started, isMinor: true, render: (node) => node.startTime },
            { label: t.memory, isNumber: true, render: (node) => formatSize(node.memoryBytes) },
            { label: t.sockets, isNumber: true, render: (node) => node.sockets },
          ]}
        />
      </Panel>
      <Panels>
        <Panel title={t.data}>
          <Facts
            items={[
              [
                t.database,
                `${database.isEmbedded ? `${t.embedded} ` : ''}PostgreSQL ${database.version}`,
              ],
              [t.size, formatSize(database.bytes)],
              [t.files, isInS3 ? t.inS3 : t.inFolder],
            ]}
          />
        </Panel>
        <Panel title={t.outbox}>
          <Facts
            items={(['pending', 'failed', 'uncertain'] as const).map((status) => [
              t[status],
              outbox[status] && (
                <AppLink to={`/system/outbox?status=${status}`}>{outbox[status]}</AppLink>
              ),
            ])}
          />
        </Panel>
      </Panels>
      <Panel title={t.jobs}>
        <Box component="ul" sx={{ m: 0, p: 0 }}>
          {jobs.map((job) => (
            <Job key={job.name} {...job} />
          ))}
        </Box>
      </Panel>
    </Stack>
  );
}

export function Status(): ReactNode {
  const query = useCall(getStatus, {}, { pollMs: POLL_MS, staleMs: 0 });
  return (
    <Page title={useMessages(statusMessages).title} width={900}>
      <Loaded query={query}>{(reply) => <Content {...reply} />}</Loaded>
    </Page>
  );
}
