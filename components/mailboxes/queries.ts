import { listMyMailboxes, listProducts } from '@/lib/contract/mail';
import { checkMaySend, getSender } from '@/lib/contract/mail-sending';
import { listMailboxes } from '@/lib/contract/mailboxes';
import { getRouters } from '@/lib/contract/menus';

/** What a change to a mailbox may alter, the administrator's own menu included. */
export const AFFECTED_CALLS = [
  listMailboxes,
  listMyMailboxes,
  listProducts,
  getSender,
  checkMaySend,
  getRouters,
];
