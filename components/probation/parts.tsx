import type { ReactNode } from 'react';
import { useLocale } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import {
  getProbation,
  listMyProbations,
  listProbations,
  PROBATION_STATE_NAMES,
  type ProbationState,
} from '@/lib/contract/probation';

const TONES: Partial<Record<ProbationState, Tone>> = {
  open: 'warning',
  pending: 'primary',
  scheduled: 'success',
  confirmed: 'success',
  failed: 'error',
};

export function StateTag({ state }: { state: ProbationState }): ReactNode {
  return <Tag tone={TONES[state]}>{PROBATION_STATE_NAMES[state][useLocale().locale]}</Tag>;
}

export function useRefreshProbations(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(getProbation, listProbations, listMyProbations);
}
