import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import type { Mailbox } from '../queries';
import { readingMessages } from './messages';

const PROGRESS = {
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  columnGap: 1.5,
  fontSize: 13,
  color: 'text.secondary',
  '& progress': { width: 200, accentColor: 'var(--mui-palette-primary-main)' },
};

/** What a reader should know of mail that is not here yet. Nothing while all is well. */
export function SyncState({ mailbox }: { mailbox: Mailbox }): ReactNode {
  const t = useMessages(readingMessages);
  const { syncError, syncProgress, postponed } = mailbox;
  return (
    <>
      {syncError && <Alert severity="warning">{t.syncFailing(syncError)}</Alert>}
      {postponed ? <Alert severity="info">{t.postponed(postponed)}</Alert> : null}
      {syncProgress && (
        <Box component="label" sx={PROGRESS}>
          <progress value={syncProgress.done} max={syncProgress.total} />
          {t.syncing(syncProgress.done, syncProgress.total)}
        </Box>
      )}
    </>
  );
}
