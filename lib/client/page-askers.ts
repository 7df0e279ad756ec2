import type { Call, ReplyOf, RequestOf } from '@/lib/contract/call';

/** Makes a call on the portal's server, as the visitor whose page is being rendered. */
export type PageAsker = <C extends Call>(call: C, request: RequestOf<C>) => Promise<ReplyOf<C>>;

/** Longer than any page takes to render. */
const LOAN_MS = 10_000;

/**
 * Only server components can read the visitor's cookie, and they can hand a screen nothing but
 * data. Both render in one process, though from separate bundles, so they meet at this global.
 */
function askers(): Map<string, PageAsker> {
  const shared = globalThis as { hrmPageAskers?: Map<string, PageAsker> };
  return (shared.hrmPageAskers ??= new Map());
}

/** Gives the ticket that a screen on the same server redeems. No request can redeem one. */
export function lendAsker(ask: PageAsker): string {
  const ticket = crypto.randomUUID();
  askers().set(ticket, ask);
  setTimeout(() => askers().delete(ticket), LOAN_MS).unref();
  return ticket;
}

/** Nothing in a browser. */
export function borrowAsker(ticket: string): PageAsker | undefined {
  return askers().get(ticket);
}
