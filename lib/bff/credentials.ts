import { TOKEN_NAME } from '@/lib/common/paths';
import { portalSettings } from './settings';

export interface Credentials {
  /** The server's. Empty where a central sign-on page gave only its own. */
  token: string;
  providerToken?: string;
}

export function credentialHeaders(credentials: Credentials | undefined): Record<string, string> {
  const { token, providerToken } = credentials ?? {};
  const header = portalSettings().central?.providerHeader;
  return {
    ...(token && { [TOKEN_NAME]: token }),
    ...(providerToken && header && { [header]: providerToken }),
  };
}

/** The longest token whose seal is sure to fit the session's cookies; two share it. */
export const MAX_TOKEN_LENGTH = 12_000;

/** It has to fit a header, and the cookies. */
export function isUsableToken(token: unknown): token is string {
  return (
    typeof token === 'string' && token.length <= MAX_TOKEN_LENGTH && /^[\x20-\x7e]+$/.test(token)
  );
}
