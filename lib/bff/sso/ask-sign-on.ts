import type * as z from 'zod';
import type { Call, RequestOf } from '@/lib/contract/call';
import type { Envelope } from '@/lib/contract/errno';
import { askServer } from '../ask-server';
import type { HeaderSource } from '../cookie-header';
import { Refusal } from '../replies';
import { portalSettings } from '../settings';

/** The server may have to wait for the provider several times in one call. */
const TIMEOUT_MS = 45_000;

export async function askSignOn<C extends Call>(
  call: C,
  body: RequestOf<C>,
  caller: HeaderSource,
): Promise<Envelope<z.output<C['reply']>>> {
  if (portalSettings().sso === 'none') throw new Refusal('noSuchCall');
  return askServer(call.method, call.path, { caller, body, timeoutMs: TIMEOUT_MS });
}
