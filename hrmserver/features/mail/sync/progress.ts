import type * as z from 'zod';
import type { syncProgress } from '@/lib/contract/mail';
import type { MailboxSync } from '../tables';

/** Undefined once the mail that was already on the server is all here. */
export function progressOf(sync?: MailboxSync): z.output<typeof syncProgress> | undefined {
  if (!sync?.backlogLeft) return undefined;
  const total = Math.max(sync.backlogSize, sync.backlogLeft);
  return { done: total - sync.backlogLeft, total };
}
