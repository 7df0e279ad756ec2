import { hashKey } from '@tanstack/react-query';
import type { Read } from '@/lib/contract/call';
import type { draftContent } from '@/lib/contract/mail-drafts';

export type Draft = Read<typeof draftContent>;

export const BLANK_DRAFT: Draft = {
  to: [],
  cc: [],
  separately: false,
  subject: '',
  senderName: '',
  body: '',
  quote: '',
  files: [],
};

export function isSameDraft(one: Draft, other: Draft): boolean {
  // The two texts, which may run to megabytes, are compared without being copied.
  const rest = (draft: Draft): string => hashKey([{ ...draft, body: '', quote: '' }]);
  return one.body === other.body && one.quote === other.quote && rest(one) === rest(other);
}

export interface DraftPlace {
  userId: string;
  emailId: string;
  key: string;
}

export interface KeptDraft {
  content: Draft;
  /** The server's version that this grew from, once the server has had it. */
  version?: number;
}
