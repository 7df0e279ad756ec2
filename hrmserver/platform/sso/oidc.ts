import { jwtVerify } from 'jose';
import * as client from 'openid-client';
import * as z from 'zod';
import { BASE_PATH } from '@/lib/common/paths';
import type { OidcSettings } from '@/lib/common/server-process';
import { lazyDiscovery } from './oidc-discovery';
import { failSignOn } from './oidc-failures';
import { SignOnFailure, type SignOnProvider } from './provider';

type Claims = Record<string, unknown>;
type Tokens = Awaited<ReturnType<typeof client.authorizationCodeGrant>>;

/** OpenID Connect Back-Channel Logout 1.0, section 2.4. An ID token fails it, by its nonce. */
const logoutClaims = z
  .object({
    sub: z.string().min(1).optional(),
    sid: z.string().min(1).optional(),
    nonce: z.never().optional(),
    events: z.object({ 'http://schemas.openid.net/event/backchannel-logout': z.object({}) }),
  })
  .refine(({ sub, sid }) => sub ?? sid);

const LOGOUT_TOKEN_CHECKS = { maxTokenAge: '5m', clockTolerance: '60s', requiredClaims: ['jti'] };

function textOf(claim: unknown): string | undefined {
  return typeof claim === 'string' || typeof claim === 'number' ? String(claim) : undefined;
}

function loginNameIn(claims: Claims, loginClaim: string): string | undefined {
  // Anyone can type someone else's address into their own profile.
  const isUnproved = loginClaim === 'email' && String(claims.email_verified) === 'false';
  return isUnproved ? undefined : textOf(claims[loginClaim]);
}

/** In the code flow, many providers give the profile only from the UserInfo endpoint. */
async function withProfile(
  config: client.Configuration,
  tokens: Tokens,
  claims: client.IDToken,
  wanted: string,
): Promise<Claims> {
  if (wanted in claims || !config.serverMetadata().userinfo_endpoint) return claims;
  const profile = await client.fetchUserInfo(config, tokens.access_token, claims.sub);
  return { ...profile, ...claims };
}

/** The authorization code flow, with PKCE. */
export function oidcProvider(settings: OidcSettings, publicUrl: string): SignOnProvider {
  const discover = lazyDiscovery(settings);
  const callbackUrl = `${publicUrl}${BASE_PATH}/api/sso/callback`;

  return {
    async begin(state) {
      const { config } = await discover();
      const secrets = { verifier: client.randomPKCECodeVerifier(), nonce: client.randomNonce() };
      const url = client.buildAuthorizationUrl(config, {
        redirect_uri: callbackUrl,
        scope: settings.scope,
        state,
        nonce: secrets.nonce,
        code_challenge: await client.calculatePKCECodeChallenge(secrets.verifier),
        code_challenge_method: 'S256',
      });
      return { url: url.href, secrets };
    },

    async verify(answer, { state, secrets: { verifier, nonce } }) {
      const { config } = await discover();
      if (!verifier || !nonce) throw new SignOnFailure('expired', 'The attempt has no secrets');
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await client
        .authorizationCodeGrant(config, new URL(`${callbackUrl}?${answer}`), checks)
        .catch(failSignOn);
      const proved = tokens.claims();
      if (!proved) throw new SignOnFailure('failed', 'The provider gave no ID token');

      const claims = await withProfile(config, tokens, proved, settings.loginClaim).catch(
        failSignOn,
      );
      return {
        issuer: proved.iss,
        subject: proved.sub,
        loginName: loginNameIn(claims, settings.loginClaim),
        name: textOf(claims[settings.loginClaim]) ?? textOf(claims.name) ?? proved.sub,
        sessionId: textOf(proved.sid),
        logoutHint: tokens.id_token,
      };
    },

    async logoutUrl(hint) {
      const { config } = await discover();
      if (!config.serverMetadata().end_session_endpoint) return undefined;
      const back = { post_logout_redirect_uri: `${publicUrl}${BASE_PATH}/login` };
      return client.buildEndSessionUrl(config, hint ? { ...back, id_token_hint: hint } : back).href;
    },

    async verifyLogout(form) {
      const { config, keys } = await discover();
      const { issuer } = config.serverMetadata();
      const { payload } = await jwtVerify(form.get('logout_token') ?? '', keys, {
        issuer,
        audience: settings.clientId,
        ...LOGOUT_TOKEN_CHECKS,
      }).catch(failSignOn);
      const { data } = logoutClaims.safeParse(payload);
      if (!data) throw new SignOnFailure('failed', 'The token is not a logout token');
      return { issuer, subject: data.sub, sessionId: data.sid };
    },
  };
}
