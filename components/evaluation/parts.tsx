import type { ReactNode } from 'react';
import { useLocale } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import { getSheets, listMyEvaluations, listToReview, type sheet } from '@/lib/contract/evaluation';
import { getPlan, listParticipants, listPlans } from '@/lib/contract/evaluation-plans';
import {
  PLAN_STATE_NAMES,
  SHEET_STATE_NAMES,
  type PlanState,
  type SheetState,
} from '@/lib/contract/evaluation-words';

export type Sheet = Read<typeof sheet>;

const TONES: Partial<Record<SheetState | PlanState, Tone>> = {
  due: 'warning',
  returned: 'error',
  submitted: 'primary',
  scored: 'success',
  appealed: 'error',
  open: 'primary',
  reviewing: 'primary',
  calibrating: 'warning',
  published: 'success',
};

export function SheetTag({ state }: { state: SheetState }): ReactNode {
  return <Tag tone={TONES[state]}>{SHEET_STATE_NAMES[state][useLocale().locale]}</Tag>;
}

export function PlanTag({ state }: { state: PlanState }): ReactNode {
  return <Tag tone={TONES[state]}>{PLAN_STATE_NAMES[state][useLocale().locale]}</Tag>;
}

export const scoreText = (score: number | null | undefined): string => score?.toFixed(1) ?? '—';

export function useRefreshEvaluation(): () => Promise<void> {
  const refresh = useRefresh();
  return () =>
    refresh(getSheets, listMyEvaluations, listToReview, getPlan, listParticipants, listPlans);
}
