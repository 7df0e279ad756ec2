import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import { withThousands } from '@/lib/common/decimals';
import { exceeds, isZero, minus } from '@/lib/common/money';
import type { ReplyOf } from '@/lib/contract/call';
import { getRun, getRunReport, listRunPeople, listRuns } from '@/lib/contract/pay-runs';
import type { RunState } from '@/lib/contract/pay-words';
import { runMessages } from './messages';

export type Run = ReplyOf<typeof getRun>;
export type RunReport = ReplyOf<typeof getRunReport>;
export type RunPerson = ReplyOf<typeof listRunPeople>['list'][number];

const TONES: Record<RunState, Tone> = {
  draft: 'info',
  calculated: 'primary',
  approving: 'warning',
  locked: 'primary',
  paid: 'success',
  published: 'success',
};

export function StateTag({ state }: { state: RunState }): ReactNode {
  return <Tag tone={TONES[state]}>{useMessages(runMessages)[state]}</Tag>;
}

export function useRefreshRuns(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(getRun, getRunReport, listRunPeople, listRuns);
}

/** With its sign; '' where there is none, or nothing to compare with. */
export function changeOf(now: string, before = ''): string {
  const change = before && minus(now, before);
  if (!change || isZero(change)) return '';
  return `${exceeds(change, '0') ? '+' : ''}${withThousands(change)}`;
}
