import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { PersonAvatar } from '@/components/ui/person-avatar';
import type { Tone } from '@/components/ui/theme';
import type { EventKind } from '@/lib/contract/approvals';
import { wordsFor, type Detail, type Happened } from './event-words';
import { approvalMessages } from './messages';
import { Stop, Stops } from './parts';

const TONES: Partial<Record<EventKind, Tone>> = {
  approved: 'success',
  merged: 'success',
  addedAfter: 'success',
  finished: 'success',
  rejected: 'error',
  returned: 'warning',
  stranded: 'warning',
};

const COMMENT = {
  mt: 0.5,
  px: 1.25,
  py: 0.75,
  borderRadius: 1,
  whiteSpace: 'pre-wrap',
  bgcolor: 'action.hover',
};

/** A step that is under way or to come. `children` stand in place of its people. */
export function StepStop({
  step,
  isCurrent,
  children,
}: {
  step: Detail['ahead'][number];
  isCurrent?: boolean;
  children?: ReactNode;
}): ReactNode {
  const t = useMessages(approvalMessages);
  const { type, name, mode, people, standIn } = step;
  const how =
    type !== 'cc' &&
    people.length > 1 &&
    { any: t.any, all: t.allOf, sequence: t.sequence }[mode ?? 'any'];
  const stateOf = (status?: string): string =>
    status === 'pending' || status === 'waiting' ? t[status] : status ? t.agreed : '';
  return (
    <Stop tone={isCurrent ? 'primary' : undefined}>
      <Typography component="span" sx={{ fontWeight: 500, mr: 1 }}>
        {name}
      </Typography>
      <Typography component="span" variant="body2" color="textSecondary">
        {how}
      </Typography>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: '4px 12px', mt: 0.5 }}>
        {children ??
          people.map((person) => (
            <Box key={person.id} sx={{ display: 'flex', alignItems: 'center', gap: 0.5 }}>
              <PersonAvatar name={person.name} size={20} />
              {person.name}
              <Typography
                variant="caption"
                color={person.status === 'pending' ? 'primary' : 'textSecondary'}
              >
                {stateOf(person.status)}
              </Typography>
            </Box>
          ))}
        {!children && people.length === 0 && (
          <Typography color="textSecondary">{t.nobody}</Typography>
        )}
      </Box>
      {standIn && (
        <Typography variant="caption" color="textSecondary">
          {t[standIn]}
        </Typography>
      )}
    </Stop>
  );
}

/** The copies of one step are told as one. */
function withCopiesJoined(events: Happened[]): Happened[] {
  const joined: Happened[] = [];
  for (const event of events) {
    const last = joined.at(-1);
    if (event.kind === 'copied' && last?.kind === 'copied')
      last.targetName += `, ${event.targetName}`;
    else joined.push({ ...event });
  }
  return joined;
}

export function Timeline({ events, ahead }: Pick<Detail, 'events' | 'ahead'>): ReactNode {
  const t = useMessages(approvalMessages);
  const { locale } = useLocale();
  return (
    <Stops label={t.timeline}>
      {withCopiesJoined(events).map((event) => (
        <Stop key={event.id} tone={TONES[event.kind] ?? 'info'}>
          <Typography>{wordsFor(event, locale)}</Typography>
          <Typography variant="caption" color="textSecondary">
            {[event.createDate.slice(0, 16), event.kind !== 'copied' && event.stepName]
              .filter(Boolean)
              .join(' · ')}
          </Typography>
          {event.comment && <Typography sx={COMMENT}>{event.comment}</Typography>}
        </Stop>
      ))}
      {ahead.map((step, at) => (
        <StepStop key={step.key} step={step} isCurrent={at === 0} />
      ))}
    </Stops>
  );
}
