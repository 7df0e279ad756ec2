import ChevronRight from '@mui/icons-material/ChevronRight';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { listMyMailboxes, listReceivedMail } from '@/lib/contract/mail';
import { readingMessages } from './messages';
import { NoMailbox } from './no-mailbox';
import { inboxAddress, MAIL_POLL_MS, useUnreadCount, type Mailbox } from '../queries';
import { ReceivedCard } from './received-row';

const MOST_SHOWN = 5;

const card = {
  minWidth: 0,
  overflow: 'hidden',
  border: BORDER,
  borderRadius: '8px',
  '& a': { px: 2, py: 1.25, color: 'inherit', textDecoration: 'none' },
  '& a:hover': { bgcolor: 'action.hover' },
};

function MailboxCard({ mailbox }: { mailbox: Mailbox }): ReactNode {
  const { tableName, emailName, address, syncError } = mailbox;
  const t = useMessages(readingMessages);
  const linkTo = useLinkTo();
  const unread = useUnreadCount(tableName);
  // An existing server ignores `isRead`, so a whole page is asked for and sifted here.
  const latest = useCall(
    listReceivedMail,
    { tableName, isRead: 0, pageStart: 1, pageSize: 20, orderBy: 'send_time desc' },
    { pollMs: MAIL_POLL_MS, withPage: true },
  );

  return (
    <Box component="section" aria-label={emailName} sx={card}>
      <Box
        component="a"
        {...linkTo(inboxAddress(tableName))}
        sx={{ display: 'flex', alignItems: 'center', gap: 1, minHeight: 48, borderBottom: BORDER }}
      >
        <Typography variant="h3" component="h2" noWrap>
          {emailName}
        </Typography>
        <Typography variant="body2" color="textSecondary" noWrap sx={{ flex: 1 }}>
          {address}
        </Typography>
        {Boolean(unread) && <Tag tone="primary">{t.unreadCount(unread ?? 0)}</Tag>}
        <ChevronRight color="action" />
      </Box>
      {syncError && (
        <Typography variant="body2" color="warning" sx={{ px: 2, pt: 1.25 }}>
          {t.syncFailing(syncError)}
        </Typography>
      )}
      <Loaded query={latest}>
        {({ list }) => {
          const rows = list.filter((row) => !row.isRead).slice(0, MOST_SHOWN);
          if (rows.length > 0) {
            return rows.map((row) => (
              <a
                key={row.id}
                {...linkTo(inboxAddress(tableName, row.id))}
                style={{ display: 'block' }}
              >
                <ReceivedCard row={row} />
              </a>
            ));
          }
          return (
            <Typography color="textSecondary" sx={{ p: 3, textAlign: 'center' }}>
              {unread ? t.unreadCount(unread) : t.allRead}
            </Typography>
          );
        }}
      </Loaded>
    </Box>
  );
}

/** One card for each of the user's mailboxes, with its latest unread mail. */
export function UnreadCards(): ReactNode {
  const mailboxes = useCall(listMyMailboxes, {}, { withPage: true });
  return (
    <Loaded query={mailboxes}>
      {(list) =>
        list.length === 0 ? (
          <Box sx={{ gridColumn: '1 / -1' }}>
            <NoMailbox />
          </Box>
        ) : (
          list.map((one) => <MailboxCard key={one.id} mailbox={one} />)
        )
      }
    </Loaded>
  );
}
