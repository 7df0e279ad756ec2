import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import { listSeals, type seal } from '@/lib/contract/seal-register';
import { USE_STATE_NAMES } from '@/lib/contract/seal-words';
import { getUse, listUses, type UseState } from '@/lib/contract/seals';
import { sealMessages } from './messages';

export type Seal = Read<typeof seal>;

export const POLL_MS = 30_000;

const TONES: Partial<Record<UseState, Tone>> = {
  running: 'primary',
  returned: 'warning',
  ready: 'primary',
  out: 'warning',
  stamped: 'success',
  back: 'success',
  rejected: 'error',
};

export function StateTag({ state, isOverdue }: { state: UseState; isOverdue: boolean }): ReactNode {
  const [t, { locale }] = [useMessages(sealMessages), useLocale()];
  if (isOverdue) return <Tag tone="error">{t.overdue}</Tag>;
  return <Tag tone={TONES[state]}>{USE_STATE_NAMES[state][locale]}</Tag>;
}

export function useRefreshSeals(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(listUses, getUse, listSeals);
}
