import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { useCompanyTime } from '@/components/ui/time';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { takesRounds, VERDICT_NAMES } from '@/lib/contract/interview-words';
import { cancelRound } from '@/lib/contract/interviews';
import { interviewMessages } from '../messages';
import { useRefreshCandidates, type Round } from '../parts';
import type { PartProps } from './actions';

const ROUND = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 1,
  fontSize: 13,
  overflowWrap: 'anywhere',
  '& + &': { mt: 1.5, pt: 1.5, borderTop: BORDER },
};

function Seat({
  name,
  hasAnswered,
  verdict,
  comment,
  isAhead,
}: Round['panel'][number] & { isAhead: boolean }): ReactNode {
  const [t, { locale }] = [useMessages(interviewMessages), useLocale()];
  const tone = verdict === 'yes' || verdict === 'strongYes' ? 'success' : 'error';
  return (
    <Box sx={{ pl: 1.25, borderLeft: BORDER, borderLeftWidth: 2 }}>
      {name}{' '}
      {verdict ? (
        <Tag tone={tone}>{VERDICT_NAMES[verdict][locale]}</Tag>
      ) : (
        (hasAnswered || !isAhead) && <Tag>{hasAnswered ? t.given : t.owed}</Tag>
      )}
      {comment && <Box sx={{ mt: 0.25, whiteSpace: 'pre-wrap' }}>{comment}</Box>}
    </Box>
  );
}

function OneRound({ candidate, steps, round }: PartProps & { round: Round }): ReactNode {
  const [t, confirm, refresh] = [
    useMessages(interviewMessages),
    useConfirm(),
    useRefreshCandidates(),
  ];
  const { id, title, start, minutes, place, panel, isCancelled } = round;
  const isAhead = start > useCompanyTime();
  const isUnanswered = panel.every(({ hasAnswered }) => !hasAnswered);
  const mayChange = candidate.recruiting !== undefined && takesRounds(candidate.stage);
  const callOff = useAction(async () => {
    if (
      await confirm({
        title: t.callOffTitle,
        detail: t.callOffDetail,
        action: t.callOff,
        danger: true,
      })
    )
      await api(cancelRound, { id }).finally(refresh);
  });
  return (
    <Box component="li" sx={ROUND}>
      <div>
        <b>{title}</b> {isCancelled && <Tag>{t.calledOff}</Tag>}
        <Box sx={{ color: 'text.secondary' }}>
          {[start.slice(0, 16), t.lasts(minutes), place].join(' · ')}
        </Box>
      </div>
      {!isCancelled && (
        <>
          {panel.map((seat) => (
            <Seat key={seat.id} {...seat} isAhead={isAhead} />
          ))}
          {panel.some(({ hasAnswered, verdict }) => hasAnswered && !verdict) && (
            <Box sx={{ color: 'text.secondary' }}>{t.hidden}</Box>
          )}
          <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, '&:empty': { display: 'none' } }}>
            {round.mayGiveFeedback && (
              <Button
                size="small"
                variant="contained"
                color="primary"
                onClick={() => steps.open({ kind: 'feedback', candidate, round })}
              >
                {t.giveFeedback}
              </Button>
            )}
            {mayChange && isUnanswered && (
              <Button
                size="small"
                onClick={() =>
                  steps.write(candidate.id, { templateType: 'interview', roundId: id })
                }
              >
                {t.writeInvitation}
              </Button>
            )}
            {mayChange && (
              <Button size="small" onClick={() => steps.open({ kind: 'round', candidate, round })}>
                {t.change}
              </Button>
            )}
            {candidate.recruiting && isUnanswered && (
              <Button size="small" onClick={() => callOff.run()}>
                {t.callOff}
              </Button>
            )}
          </Box>
        </>
      )}
    </Box>
  );
}

export function Rounds(props: PartProps): ReactNode {
  const t = useMessages(interviewMessages);
  const { rounds } = props.candidate;
  return (
    <Panel title={t.interviews}>
      {rounds.length > 0 ? (
        <Box component="ul" sx={{ m: 0, p: 0 }}>
          {rounds.map((round) => (
            <OneRound key={round.id} {...props} round={round} />
          ))}
        </Box>
      ) : (
        <Typography variant="body2" color="textSecondary">
          {t.noRounds}
        </Typography>
      )}
    </Panel>
  );
}
