import { BASE_PATH } from '@/lib/common/paths';
import type { Envelope } from '@/lib/contract/errno';

let leaving: Promise<void> | undefined;

/** The path and query on screen, without the base path. */
export function currentAddress(): string {
  const { pathname, search } = window.location;
  return (pathname.slice(BASE_PATH.length) || '/') + search;
}

async function endSession(remember: string | undefined): Promise<string> {
  const response = await fetch(`${BASE_PATH}/api/logout`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ remember }),
  });
  const { data } = (await response.json()) as Envelope<{ redirect: string }>;
  if (!data) throw new Error('The portal did not end the session');
  return data.redirect;
}

/**
 * Ends the session and goes to the sign-in page, which later returns to `remember`. Calls that
 * fail together share one departure.
 */
export function signOut(remember?: string): Promise<void> {
  leaving ??= endSession(remember)
    .then((redirect) => window.location.assign(redirect))
    .catch((error: unknown) => {
      leaving = undefined;
      throw error;
    });
  return leaving;
}

/** For someone who chose to stay with their unsaved work: a later refusal may ask them again. */
export function allowSignOutAgain(): void {
  leaving = undefined;
}
