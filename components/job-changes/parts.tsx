import type { ReactNode } from 'react';
import { useLocale } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useCall, useRefresh } from '@/components/ui/use-call';
import type { Read, ReplyOf } from '@/lib/contract/call';
import {
  getJobChange,
  getJobChangeForm,
  listJobChanges,
  STATE_NAMES,
  type jobChangeRow,
} from '@/lib/contract/job-changes';

export type Row = Read<typeof jobChangeRow>;

/** `id` is that of a returned request. */
export type Start = ReplyOf<typeof getJobChangeForm> & { id?: string };

const TONES: Partial<Record<Row['state'], Tone>> = {
  pending: 'primary',
  returned: 'warning',
  scheduled: 'warning',
  done: 'success',
  failed: 'error',
  rejected: 'error',
};

export function StateTag({ state }: Pick<Row, 'state'>): ReactNode {
  return <Tag tone={TONES[state]}>{STATE_NAMES[state][useLocale().locale]}</Tag>;
}

export const lineText = ({ before, after }: Row['lines'][number]): string =>
  `${before || '—'} → ${after}`;

export function useRefreshChanges(): () => void {
  const refresh = useRefresh();
  return () => void refresh(listJobChanges, getJobChange);
}

export function Started(props: {
  kind: 'transfer' | 'leaving';
  children: (start: Start) => ReactNode;
}): ReactNode {
  const fromId = useRoute().query.get('from') ?? undefined;
  const query = useCall(
    getJobChangeForm,
    { kind: props.kind, fromId },
    { once: true, quiet: true },
  );
  return (
    <Loaded query={query}>
      {(start) => props.children({ ...start, id: start.from?.isReturned ? fromId : undefined })}
    </Loaded>
  );
}
