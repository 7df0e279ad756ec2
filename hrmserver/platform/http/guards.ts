import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { LINK_HEADER } from '@/lib/common/paths';
import { hashToken } from '../cipher';
import type { Services } from '../services';

export const isSecret = (given: unknown, secret: string): boolean =>
  timingSafeEqual(Buffer.from(hashToken(String(given))), Buffer.from(hashToken(secret)));

/**
 * The server believes the portal about the visitor's address and sign-on. Beside it, only loopback can
 * reach the server; on a host of its own, the portal must show the secret that they share.
 */
export function isFromPortal(
  { settings: { link } }: Services,
  { headers }: IncomingMessage,
): boolean {
  return !link || isSecret(headers[LINK_HEADER], link.secret);
}
