import TaskAlt from '@mui/icons-material/TaskAlt';
import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { EmptyState, Loaded } from '@/components/ui/states';
import { BORDER, FOCUS_RING, tint } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { listClaims } from '@/lib/contract/claims';
import { Money, POLL_MS, type Row } from '../parts';
import { ClaimView, useClaim } from '../view/claim-view';
import type { Frame, Guard } from './frame';
import { deskMessages } from './messages';

const QUEUE = { view: 'review', page: 1, limit: 50 } as const;

const STRIP = {
  display: 'flex',
  alignItems: 'center',
  gap: 1,
  m: 0,
  p: 0,
  listStyle: 'none',
  overflowX: 'auto',
  flex: 'none',
};
const CARD = {
  display: 'block',
  width: 190,
  px: 1.25,
  py: 0.75,
  font: 'inherit',
  textAlign: 'start',
  border: BORDER,
  borderRadius: 1.5,
  '&:hover': { bgcolor: 'action.hover' },
  '&:focus-visible': FOCUS_RING,
  '&[aria-current=true]': { borderColor: 'primary.main', bgcolor: tint('primary', 0.06) },
};

function Opened({ id, guard }: { id: string; guard: Guard }): ReactNode {
  return (
    <Loaded query={useClaim(id)}>
      {(claim) => <ClaimView claim={claim} heading="h2" onUnsaved={guard.setUnsaved} />}
    </Loaded>
  );
}

function Queue({ rows, total, guard }: { rows: Row[]; total: number; guard: Guard }): ReactNode {
  const t = useMessages(deskMessages);
  const [openId, setOpenId] = useState('');
  // It stays on one claim while others come and go, and moves to the next once that one is decided.
  const current = rows.find(({ id }) => Number(id) >= Number(openId)) ?? rows[0];
  if (!current)
    return (
      <EmptyState icon={<TaskAlt />} title={t.nothingToReview} detail={t.nothingToReviewDetail} />
    );
  if (current.id !== openId) setOpenId(current.id);
  return (
    <>
      <Box component="ul" aria-label={t.review} sx={STRIP}>
        {rows.map((row) => (
          <li key={row.id}>
            <ButtonBase
              translate="no"
              aria-current={row === current}
              onClick={() => row !== current && guard.leave(() => setOpenId(row.id))}
              sx={CARD}
            >
              <Box
                component="span"
                sx={{ display: 'flex', justifyContent: 'space-between', gap: 1, fontWeight: 500 }}
              >
                <Typography component="span" noWrap sx={{ font: 'inherit' }}>
                  {row.userName}
                </Typography>
                <Money amount={row.amount} />
              </Box>
              <Typography
                component="span"
                variant="body2"
                color="textSecondary"
                noWrap
                sx={{ display: 'block' }}
              >
                {row.title}
              </Typography>
            </ButtonBase>
          </li>
        ))}
        {total > rows.length && (
          <li style={{ whiteSpace: 'nowrap' }}>{t.andMore(total - rows.length)}</li>
        )}
      </Box>
      <Opened key={current.id} id={current.id} guard={guard} />
    </>
  );
}

/** What waits for this person, oldest first, with one of them open. */
export function ReviewQueue({ frame, guard }: { frame: Frame; guard: Guard }): ReactNode {
  const query = useCall(listClaims, QUEUE, { pollMs: POLL_MS, withPage: true });
  return (
    <Box
      sx={{ flex: 1, display: 'flex', flexDirection: 'column', gap: 1.5, px: PAGE_GUTTER, py: 2 }}
    >
      <PageHeader title={frame.title} summary={frame.summary} />
      {frame.banner}
      <Loaded query={query}>
        {({ list, total }) => <Queue rows={list} total={total} guard={guard} />}
      </Loaded>
    </Box>
  );
}
