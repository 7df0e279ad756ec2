import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { Time } from '@/components/ui/time';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { deviceOf } from '@/lib/common/device';
import { endOwnSessions, listOwnSessions } from '@/lib/contract/own-account';
import { personalMessages } from './messages';

export function Sessions(): ReactNode {
  const t = useMessages(personalMessages);
  const sessions = useCall(listOwnSessions, {}, { quiet: true, staleMs: 0 });
  const end = useAction(async (id?: string) => {
    await api(endOwnSessions, { id });
    showMessage('success', t.ended);
    await sessions.refetch();
  });
  const endButton = (label: string, id?: string): ReactNode => (
    <Button size="small" variant="text" color="primary" onClick={() => end.run(id)}>
      {label}
    </Button>
  );
  return (
    <Panel
      title={t.sessions}
      actions={(sessions.data?.list.length ?? 0) > 1 && endButton(t.endOthers)}
    >
      <Loaded query={sessions}>
        {({ list }) => (
          <Box
            component="ul"
            sx={{ display: 'grid', gap: 1, maxHeight: 220, overflow: 'auto', m: 0, p: 0 }}
          >
            {list.map((session) => (
              <Box
                key={session.id}
                component="li"
                sx={{ display: 'flex', alignItems: 'center', gap: 1 }}
              >
                <Box sx={{ flex: 1, fontSize: 13 }}>
                  {deviceOf(session.userAgent) || t.unknownDevice}{' '}
                  {session.bySignOn && <Tag>{t.signOn}</Tag>}
                  <Typography variant="caption" component="div" color="textSecondary">
                    {session.address} · {t.lastSeen} <Time value={session.lastSeenTime} />
                  </Typography>
                </Box>
                {session.isCurrent ? (
                  <Tag tone="success">{t.thisDevice}</Tag>
                ) : (
                  endButton(t.end, session.id)
                )}
              </Box>
            ))}
          </Box>
        )}
      </Loaded>
    </Panel>
  );
}
