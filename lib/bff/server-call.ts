import { headers } from 'next/headers';
import type { Locale } from '@/lib/common/locale';
import type { Envelope } from '@/lib/contract/errno';
import { askServer } from './ask-server';
import { Refusal } from './replies';
import { readSession } from './session';

/**
 * Makes a call from a server component, as the visitor. `path` has no prefix and may have a query.
 * A server that cannot be reached is reported in the envelope, like any other failure.
 */
export async function fetchEnvelope<Data = unknown>(
  method: string,
  path: string,
  { body, locale }: { body?: unknown; locale: Locale },
): Promise<Envelope<Data>> {
  const caller = await headers();
  const session = await readSession(caller);
  try {
    const language = { 'accept-language': locale };
    return await askServer<Data>(method, path, { caller, session, body, headers: language });
  } catch (error) {
    if (error instanceof Refusal) return error.toEnvelope(locale) as Envelope<Data>;
    throw error;
  }
}
