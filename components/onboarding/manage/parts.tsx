import type { ReactNode } from 'react';
import { useLocale } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import { showMessage } from '@/lib/client/notices';
import type { Read } from '@/lib/contract/call';
import { ENTRY_STATE_NAMES, type EntryState } from '@/lib/contract/entry-states';
import { getEntry, listEntries, type entry } from '@/lib/contract/onboarding';

export type Entry = Read<typeof entry>;

export const POLL_MS = 30_000;

const TONES: Partial<Record<EntryState, Tone>> = {
  submitted: 'warning',
  approved: 'primary',
  joined: 'success',
  expired: 'error',
};

export function StateTag({ state }: { state: EntryState }): ReactNode {
  return <Tag tone={TONES[state]}>{ENTRY_STATE_NAMES[state][useLocale().locale]}</Tag>;
}

/** Waits for a write, fetches the entries again whatever came of it, and says that it is done. */
export function useWrite(): <Reply>(writing: Promise<Reply>, done?: string) => Promise<Reply> {
  const refresh = useRefresh();
  return async (writing, done) => {
    const reply = await writing.finally(() => refresh(getEntry, listEntries));
    if (done) showMessage('success', done);
    return reply;
  };
}
