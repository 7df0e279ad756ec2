import CloudOffOutlined from '@mui/icons-material/CloudOffOutlined';
import LockOutlined from '@mui/icons-material/LockOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { hasErrno, messageOf } from '@/lib/client/call-error';
import { Errno } from '@/lib/contract/errno';
import { useMessages } from './locale';
import { uiMessages } from './messages';

export interface EmptyStateProps {
  icon: ReactNode;
  title: string;
  detail?: string;
  action?: ReactNode;
}

/** Fills the place of content that isn't there, saying why and what to do. */
export function EmptyState({ icon, title, detail, action }: EmptyStateProps): ReactNode {
  return (
    <Box sx={{ m: 'auto', px: 3, py: 6, maxWidth: 460, textAlign: 'center' }}>
      <Box
        sx={{
          display: 'inline-flex',
          p: 1.5,
          mb: 1.5,
          borderRadius: 2,
          color: 'text.secondary',
          bgcolor: 'action.hover',
          '& svg': { fontSize: 26 },
        }}
      >
        {icon}
      </Box>
      <Typography variant="h2">{title}</Typography>
      {detail && (
        <Typography color="textSecondary" sx={{ mt: 0.5, overflowWrap: 'anywhere' }}>
          {detail}
        </Typography>
      )}
      {action && <Box sx={{ mt: 2 }}>{action}</Box>}
    </Box>
  );
}

/** A failed load: no permission, no such record, or anything else, which may be tried again. */
function ErrorState(props: { error: unknown; onRetry: () => unknown }): ReactNode {
  const t = useMessages(uiMessages);
  const detail = messageOf(props.error);
  if (hasErrno(props.error, Errno.forbidden)) {
    return <EmptyState icon={<LockOutlined />} title={t.noPermission} detail={detail} />;
  }
  if (hasErrno(props.error, Errno.notFound)) {
    return <EmptyState icon={<SearchOff />} title={t.notFound} detail={detail} />;
  }
  return (
    <EmptyState
      icon={<CloudOffOutlined />}
      title={t.loadFailed}
      detail={detail}
      action={<Button onClick={() => props.onRetry()}>{t.retry}</Button>}
    />
  );
}

const LINE = {
  height: 16,
  mb: 3,
  borderRadius: 1,
  bgcolor: 'action.selected',
  // The delay keeps it from flashing when the answer is quick.
  opacity: 0,
  animation: 'pulse 800ms 150ms ease-in-out infinite alternate',
  '@keyframes pulse': { from: { opacity: 0.4 }, to: { opacity: 1 } },
};
const LINE_WIDTHS = ['42%', '88%', '73%', '81%', '57%'];

export function LoadingState({ lines = 5 }: { lines?: number }): ReactNode {
  const t = useMessages(uiMessages);
  return (
    <Box role="progressbar" aria-label={t.loading} sx={{ p: 2, width: '100%' }}>
      {Array.from({ length: lines }, (_, line) => (
        <Box key={line} sx={{ ...LINE, width: LINE_WIDTHS[line % LINE_WIDTHS.length] }} />
      ))}
    </Box>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Shows a query's data once there is some, and until then that it is loading or why it failed. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  return <LoadingState />;
}
