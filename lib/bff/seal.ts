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

/** The content, or nothing if the text is forged, damaged, expired or meant for something else. */
export async function unseal<Content>(
  purpose: Purpose,
  text: string | undefined,
): Promise<Content | undefined> {
  if (!text) return undefined;
  // iron-session finds a secret by its number, which shifts when the list is rotated. So try each.
  for (const password of portalSettings().sessionSecrets) {
    const sealed = await unsealData<Sealed<Content>>(text, { password }).catch(() => undefined);
    if (sealed?.purpose === purpose && sealed.expiresAt > Date.now()) return sealed.content;
  }
  return undefined;
}
