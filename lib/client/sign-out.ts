import { BASE_PATH } from '@/lib/common/paths';
import type { Envelope } from '@/lib/contract/errno';

let leaving: Promise<void> | undefined;
let isDiscarding = false;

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

interface Departure {
  /** The address to return to after the next sign-in. */
  remember?: string;
  /** The user has already agreed to lose what is unsaved. */
  discardWork?: boolean;
}

/** Ends the session and goes to the sign-in page. Calls that fail together share one departure. */
export function signOut({ remember, discardWork = false }: Departure = {}): Promise<void> {
  leaving ??= endSession(remember).then(
    (redirect) => {
      isDiscarding = discardWork;
      window.location.assign(redirect);
    },
    (error: unknown) => {
      leaving = undefined;
      throw error;
    },
  );
  return leaving;
}

let instead: (() => void) | undefined;

/** For a page that can't leave for the sign-in page. Returns the way to undo it. */
export function stayWhenSignedOut(onSignedOut: () => void): () => void {
  instead = onSignedOut;
  return () => (instead = undefined);
}

/** The server has said that the session is over. */
export async function followSignedOut(): Promise<void> {
  if (instead) instead();
  else await signOut({ remember: currentAddress() });
}

/** For `beforeunload` while work is unsaved. If the user stays, the next refusal asks again. */
export function askBeforeLeaving(event: BeforeUnloadEvent): void {
  if (isDiscarding) return;
  event.preventDefault();
  leaving = undefined;
}
