import AccountBalanceWalletOutlined from '@mui/icons-material/AccountBalanceWalletOutlined';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { AppLink } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { CENTRE_PATH } from '@/lib/contract/approvals';
import type { ReplyOf } from '@/lib/contract/call';
import { getLeaveAccount } from '@/lib/contract/leave-balances';
import type { Pool } from '@/lib/contract/leave-settings';
import { entryMessages, leaveMessages, sourceMessages } from './messages';

type Grant = ReplyOf<typeof getLeaveAccount>['grants'][number];

const LINE = { display: 'flex', gap: 1.5, py: 0.75, borderTop: BORDER, fontSize: 13 };

function GrantLines({ grant, today }: { grant: Grant; today: string }): ReactNode {
  const [t, sources, kinds] = [
    useMessages(leaveMessages),
    useMessages(sourceMessages),
    useMessages(entryMessages),
  ];
  const { source, childName, validFrom, validTo, left, lines } = grant;
  const timing = (validTo < today && t.lapsed) || (validFrom > today && t.ahead);
  return (
    <Panel
      title={`${sources[source]} ${childName || validFrom.slice(0, 4)}`}
      actions={
        <>
          {timing && <Tag>{timing}</Tag>}
          <b>{t.inDays(left)}</b>
        </>
      }
    >
      <Typography variant="caption" color="textSecondary">
        {validFrom} – {validTo}
      </Typography>
      {lines.map(({ time, kind, days, note, requestId }, at) => (
        <Box key={at} sx={LINE}>
          <Box sx={{ flexShrink: 0, color: 'text.secondary' }}>{time.slice(0, 10)}</Box>
          <Box sx={{ flex: 1, overflowWrap: 'anywhere' }}>
            {requestId ? (
              <AppLink to={`${CENTRE_PATH}?id=${requestId}`}>{kinds[kind]}</AppLink>
            ) : (
              kinds[kind]
            )}
            {note && <Box sx={{ color: 'text.secondary' }}>{note}</Box>}
          </Box>
          <span>{days > 0 ? `+${days}` : days}</span>
        </Box>
      ))}
    </Panel>
  );
}

/** A balance, explained line by line: what is valid today first, then what is to come and what has ended. */
export function LedgerSheet(props: {
  pool: Pool;
  person?: { id: string; name: string };
  onClose: () => void;
}): ReactNode {
  const { pool, person, onClose } = props;
  const [t, today] = [useMessages(leaveMessages), useToday()];
  const account = useCall(getLeaveAccount, { pool, userId: person?.id });
  return (
    <Dialog
      variant="side"
      title={[person?.name, t[pool]].filter(Boolean).join(' · ')}
      onClose={onClose}
    >
      <Loaded query={account}>
        {({ grants }) =>
          grants.length === 0 ? (
            <EmptyState
              icon={<AccountBalanceWalletOutlined />}
              title={t.noGrants}
              detail={t.noGrantsDetail}
            />
          ) : (
            [
              ...grants.filter(({ validTo }) => validTo >= today),
              ...grants.filter(({ validTo }) => validTo < today).reverse(),
            ].map((grant, at) => <GrantLines key={at} grant={grant} today={today} />)
          )
        }
      </Loaded>
    </Dialog>
  );
}
