import type { Finding } from '@/lib/common/server-process';
import type { Text } from '@/lib/common/locale';
import type { Services } from '../services';
import { causeOf } from '../startup-error';

/** A company whose records can be read. It has no `blobs` if the store can't be reached. */
export type Patient = Pick<Services, 'db' | 'cipher'> & Partial<Pick<Services, 'blobs'>>;

export const failed = (subject: string, error: unknown): Finding => ({
  verdict: 'FAIL',
  subject,
  note: causeOf(error),
});

/** `look` says what it found, or throws what to mend. */
export function attempt(subject: string, look: () => Promise<string>): Promise<Finding> {
  return look().then(
    (note) => ({ verdict: 'ok', subject, note }),
    (error: unknown) => failed(subject, error),
  );
}

/** For a mail account, given why signing in to it failed, if it did. */
export function ofMailAccount(subject: string, screen: string, failure: Text | undefined): Finding {
  if (!failure) return { verdict: 'ok', subject, note: 'Signed in' };
  return {
    verdict: 'FAIL',
    subject,
    note: `${failure.en.replace(/\.$/, '')}. Change it under ${screen}.`,
  };
}
