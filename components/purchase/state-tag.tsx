import type { ReactNode } from 'react';
import { useLocale } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { STATE_NAMES, type ShownState } from '@/lib/contract/purchase';

const TONES: Partial<Record<ShownState, Tone>> = {
  pending: 'primary',
  returned: 'warning',
  approved: 'warning',
  ordered: 'primary',
  partial: 'primary',
  received: 'success',
  rejected: 'error',
};

export function StateTag({ state }: { state: ShownState }): ReactNode {
  return <Tag tone={TONES[state]}>{STATE_NAMES[state][useLocale().locale]}</Tag>;
}
