import ThumbUp from '@mui/icons-material/ThumbUp';
import ThumbUpOutlined from '@mui/icons-material/ThumbUpOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { Time, useCompanyTime } from '@/components/ui/time';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  followSuggestion,
  getSuggestion,
  listBoxes,
  listSuggestions,
  voteForSuggestion,
  type box,
  type Status,
  type suggestion,
} from '@/lib/contract/suggestions';
import { suggestionMessages } from './messages';

export type SuggestionBox = Read<typeof box>;
export type Suggestion = Read<typeof suggestion>;

const TONES: Record<Status, Tone> = {
  new: 'warning',
  inProgress: 'primary',
  answered: 'primary',
  adopted: 'success',
  declined: 'info',
  closed: 'info',
};

export const META = {
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  gap: '4px 12px',
  fontSize: 13,
  color: 'text.secondary',
};

/** The link in an item's heading covers the whole item, and its buttons stand above that. */
export const OPENS_BY_ITS_LINK = {
  position: 'relative',
  '&:hover': { bgcolor: 'action.hover' },
  '& h2 a::after': { content: '""', position: 'absolute', inset: 0 },
  '& button': { position: 'relative', zIndex: 1 },
};

export function useRefreshSuggestions(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(listBoxes, listSuggestions, getSuggestion, followSuggestion);
}

export function StatusTag({ status }: { status: Status }): ReactNode {
  return <Tag tone={TONES[status]}>{useMessages(suggestionMessages)[status]}</Tag>;
}

/** Who reads a box, and what a writer can expect of it. */
export function BoxTerms({ box }: { box: SuggestionBox }): ReactNode {
  const t = useMessages(suggestionMessages);
  const names = box.handlers.map(({ name }) => name).join(', ');
  return (
    <Box sx={META}>
      {names ? <span>{t.handledBy(names)}</span> : <Tag tone="error">{t.noHandler}</Tag>}
      <span>{t.answersWithin(box.replyDays)}</span>
      {!box.allowsAnonymous && <Tag>{t.namedOnly}</Tag>}
      {box.status === '1' && <Tag tone="warning">{t.notTaking}</Tag>}
    </Box>
  );
}

export function Byline({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const t = useMessages(suggestionMessages);
  const today = useCompanyTime().slice(0, 10);
  const { status, visibility, authorName, createDate, dueDate } = suggestion;
  return (
    <Box sx={META}>
      <StatusTag status={status} />
      {visibility !== 'public' && <Tag>{t[visibility]}</Tag>}
      <span>{authorName ?? t.anonymous}</span>
      <Time value={createDate} />
      {dueDate && <span>{t.due(dueDate)}</span>}
      {dueDate && dueDate < today && <Tag tone="error">{t.overdue}</Tag>}
    </Box>
  );
}

export function VoteButton({
  suggestion: { id, votes, hasVoted },
}: {
  suggestion: Suggestion;
}): ReactNode {
  const t = useMessages(suggestionMessages);
  const refresh = useRefreshSuggestions();
  const vote = useAction(() => api(voteForSuggestion, { id, isFor: !hasVoted }).finally(refresh));
  return (
    <Button
      aria-label={t.vote(votes)}
      aria-pressed={hasVoted}
      color={hasVoted ? 'primary' : undefined}
      startIcon={hasVoted ? <ThumbUp /> : <ThumbUpOutlined />}
      onClick={() => vote.run()}
      sx={{ flex: 'none', alignSelf: 'flex-start', fontVariantNumeric: 'tabular-nums' }}
    >
      {votes}
    </Button>
  );
}
