import { createHash } from 'node:crypto';
import { sealData, unsealData } from 'iron-session';
import { portalSettings } from './settings';

/** Sealed with the content, so that one kind of cookie cannot be passed off as another. */
type Purpose = 'session' | 'sign-on' | 'bind';

interface Sealed<Content> {
  purpose: Purpose;
  expiresAt: number;
  content: Content;
}

export function seal(purpose: Purpose, content: object, seconds: number): Promise<string> {
  const [password = ''] = portalSettings().sessionSecrets;
  const sealed: Sealed<object> = { purpose, expiresAt: Date.now() + seconds * 1000, content };
  return sealData(sealed, { password, ttl: seconds });
}

async function open(text: string, secrets: string[]): Promise<Sealed<unknown> | undefined> {
  // iron-session finds a secret by its number, which shifts when the list is rotated. So try each.
  for (const password of secrets) {
    const sealed = await unsealData<Sealed<unknown>>(text, { password }).catch(() => undefined);
    if (sealed?.purpose) return sealed;
  }
  return undefined;
}

// Opening a seal costs about a third of the time that the proxy adds to a call, and one person's
// calls all bring the same seal. Only genuine ones are kept, so made-up cookies push nothing out.
const MAX_KEPT = 5000;
const opened = new Map<string, Sealed<unknown>>();

async function openOnce(text: string): Promise<Sealed<unknown> | undefined> {
  const secrets = portalSettings().sessionSecrets;
  const key = createHash('sha256').update(`${secrets.join()} ${text}`).digest('base64');
  const sealed = opened.get(key) ?? (await open(text, secrets));
  if (opened.size >= MAX_KEPT) opened.clear();
  if (sealed) opened.set(key, sealed);
  return sealed;
}

/** The content, or nothing if the text is forged, damaged, expired or meant for something else. */
export async function unseal<Content>(
  purpose: Purpose,
  text: string | undefined,
): Promise<Content | undefined> {
  const sealed = text ? await openOnce(text) : undefined;
  const isGood = sealed?.purpose === purpose && sealed.expiresAt > Date.now();
  return isGood ? (sealed.content as Content) : undefined;
}
