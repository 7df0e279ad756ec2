import Link from '@mui/material/Link';
import { useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useCall } from '@/components/ui/use-call';
import { getLogRetention, setLogRetention, type LogName } from '@/lib/contract/logs';
import { logMessages } from './messages';

const RetentionDialog = onDemand(async () => (await import('./retention-dialog')).RetentionDialog);

/** Says how long a log is kept, and lets those who may change that. */
export function Retention({ log }: { log: LogName }): ReactNode {
  const t = useMessages(logMessages);
  const days = useCall(getLogRetention, {}, { withPage: true }).data?.[log];
  const [isEditing, setEditing] = useState(false);
  if (days === undefined) return null;
  return (
    <>
      {t.kept(days)}
      <CallGuard call={setLogRetention}>
        <Link
          component="button"
          onClick={() => setEditing(true)}
          sx={{ ml: 1, font: 'inherit', verticalAlign: 'baseline' }}
        >
          {t.changeRetention}
        </Link>
      </CallGuard>
      {isEditing && <RetentionDialog log={log} days={days} onClose={() => setEditing(false)} />}
    </>
  );
}
