/** Single sign-on. The portal makes these calls itself, and lets none through from a browser. */
import * as z from 'zod';
import { anyone, call, nothing } from './call';
import { credentials } from './session';

/** How long an identity that matches no account waits to be linked to one. */
export const BIND_MINUTES = 15;

const signOnError = z.enum(['denied', 'expired', 'provider', 'disabled', 'refused', 'failed']);
export type SignOnError = z.infer<typeof signOnError>;

const state = z.string().min(16).max(200);
const secrets = z.record(z.string().max(50), z.string().max(500));
const session = z.object({ token: z.string(), loginName: z.string() });

export const startSignOn = call('POST /sso/start', {
  summary: "Portal only: the provider's sign-in address, and the secrets to keep until it answers",
  access: anyone,
  request: z.object({ state }),
  reply: z.object({ url: z.string(), secrets }),
  bundledOnly: true,
});

export const finishSignOn = call('POST /sso/finish', {
  summary: "Portal only: verify the provider's answer, which is the query that it returned with",
  access: anyone,
  request: z.object({ state, secrets, answer: z.string().max(16_000) }),
  /** Exactly one of the three. */
  reply: z.object({
    signedIn: session.optional(),
    unmatched: z.object({ ticket: z.string(), name: z.string() }).optional(),
    error: signOnError.optional(),
  }),
  bundledOnly: true,
});

export const bindIdentity = call('POST /sso/bind', {
  summary: 'Portal only: link an unmatched identity to an account, by its password',
  access: anyone,
  request: credentials.extend({ ticket: z.string().max(200) }),
  reply: session,
  bundledOnly: true,
});

export const reportProviderLogout = call('POST /sso/providerLogout', {
  summary: 'Portal only: end the sessions named in the form that the provider posted',
  access: anyone,
  request: z.object({ form: z.string().max(32_000) }),
  reply: nothing,
  bundledOnly: true,
});
