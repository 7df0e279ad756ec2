import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { AppLink } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import type { Read, ReplyOf } from '@/lib/contract/call';
import { candidatePath, STAGE_NAMES, type Stage } from '@/lib/contract/interview-words';
import {
  getBoard,
  getCandidate,
  listCandidates,
  listMyRounds,
  type candidateCard,
} from '@/lib/contract/interviews';
import { listOpenings } from '@/lib/contract/openings';
import { interviewMessages } from './messages';

export type Card = Read<typeof candidateCard>;
export type Detail = ReplyOf<typeof getCandidate>;
export type Round = Detail['rounds'][number];

const TONES: Partial<Record<Stage, Tone>> = {
  screening: 'primary',
  interviewing: 'primary',
  offered: 'warning',
  accepted: 'success',
  hired: 'success',
  rejected: 'error',
};

export function StageTag({ stage }: { stage: Stage }): ReactNode {
  return <Tag tone={TONES[stage]}>{STAGE_NAMES[stage][useLocale().locale]}</Tag>;
}

export function useRefreshCandidates(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(getBoard, listCandidates, getCandidate, listMyRounds, listOpenings);
}

export function Repeats({ list }: { list: Card[] }): ReactNode {
  const [t, { locale }] = [useMessages(interviewMessages), useLocale()];
  if (list.length === 0) return null;
  return (
    <Alert severity="warning">
      <AlertTitle>{t.repeats}</AlertTitle>
      {list.map(({ id, name, openingTitle, createDate, stage }) => (
        <div key={id}>
          <AppLink to={candidatePath(id)} color="inherit" underline="always" translate="no">
            {name}
          </AppLink>
          {['', openingTitle, createDate.slice(0, 10), STAGE_NAMES[stage][locale]].join(' · ')}
        </div>
      ))}
    </Alert>
  );
}
