import type { SignOnError } from '@/lib/contract/sso';

/** Someone whom the provider has vouched for. `issuer` and `subject` never change; the rest may. */
export interface Identity {
  issuer: string;
  subject: string;
  /** The login name that the provider gives, if it gives one that can be believed. */
  loginName?: string;
  /** For showing to the person. */
  name: string;
  /** The provider's own session, by which it later tells us that it has ended. */
  sessionId?: string;
  /** What the provider wants back when the person logs out. */
  logoutHint?: string;
}

/** Names one session at the provider or, without `sessionId`, all of a subject's. */
export interface ProviderLogout {
  issuer: string;
  subject?: string;
  sessionId?: string;
}

export interface Attempt {
  state: string;
  /** Whatever `begin` needs back. It waits in a sealed cookie, so any node can finish. */
  secrets: Record<string, string>;
}

/** One sign-on protocol. Each method rejects with a `SignOnFailure`. */
export interface SignOnProvider {
  begin(state: string): Promise<{ url: string; secrets: Attempt['secrets'] }>;
  verify(answer: URLSearchParams, attempt: Attempt): Promise<Identity>;
  /** Nothing, if the provider has no logout page. */
  logoutUrl(hint: string | undefined): Promise<string | undefined>;
  verifyLogout(form: URLSearchParams): Promise<ProviderLogout>;
}

export class SignOnFailure extends Error {
  constructor(
    readonly code: SignOnError,
    /** For the log. It must hold no token. */
    detail: string,
  ) {
    super(detail);
  }
}
