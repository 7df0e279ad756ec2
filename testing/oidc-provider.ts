import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT, type JWTPayload } from 'jose';
import Provider from 'oidc-provider';
import type { OidcSettings } from '@/lib/common/server-process';

const CLIENT = { id: 'hrm-portal', secret: 'the client-secret/for+tests' };

export interface TestProvider {
  issuer: string;
  settings: OidcSettings;
  /** The environment that points the service at this provider. */
  env: Record<string, string>;
  /** Signs a token with the provider's key, addressed to the portal unless `claims` differ. */
  sign(claims: JWTPayload): Promise<string>;
  stop(): Promise<void>;
}

// The library's own pages load a font from the internet.
const SIGN_IN_PAGE = `<!doctype html><title>Test provider</title>
<form method="post">
  <label>Account <input name="account"></label>
  <button>Continue</button> <button name="cancel" value="1">Cancel</button>
</form>`;

const logoutPage = (form: string) => `<!doctype html><title>Test provider</title>${form}
<button form="op.logoutForm" name="logout" value="yes">Sign out everywhere</button>`;

/** Whoever is typed in is signed in. `name` is their login claim, and `name#2` another subject's. */
function findAccount(_: unknown, subject: string) {
  const [name] = subject.split('#');
  const claims = {
    sub: subject,
    preferred_username: name,
    email: `${name}@corp.test`,
    email_verified: false,
  };
  return { accountId: subject, claims: () => claims };
}

async function interact(provider: any, request: IncomingMessage, response: ServerResponse) {
  if (request.method === 'GET')
    return response.setHeader('content-type', 'text/html').end(SIGN_IN_PAGE);
  const form = new URLSearchParams(String(Buffer.concat(await request.toArray())));
  if (form.has('cancel')) {
    return provider.interactionFinished(request, response, { error: 'access_denied' });
  }
  const accountId = form.get('account');
  const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
  grant.addOIDCScope('openid profile email');
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

function configuration(portalOrigin: string, key: object) {
  const app = `${portalOrigin}/hrm/web`;
  const backchannel = `${app}/api/sso/backchannel-logout`;
  const hour = 3600;
  return {
    clients: [
      {
        client_id: CLIENT.id,
        client_secret: CLIENT.secret,
        redirect_uris: [`${app}/api/sso/callback`],
        post_logout_redirect_uris: [`${app}/login`],
        backchannel_logout_uri: backchannel,
        backchannel_logout_session_required: true,
      },
    ],
    jwks: { keys: [key] },
    cookies: { keys: [randomUUID()] },
    claims: {
      openid: ['sub'],
      profile: ['preferred_username'],
      email: ['email', 'email_verified'],
    },
    pkce: { required: () => true },
    ttl: { AccessToken: hour, Grant: hour, IdToken: hour, Interaction: hour, Session: hour },
    findAccount,
    features: {
      devInteractions: { enabled: false },
      backchannelLogout: { enabled: true },
      rpInitiatedLogout: {
        logoutSource: (context: any, form: string) => void (context.body = logoutPage(form)),
        postLogoutSuccessSource: (context: any) => void (context.body = 'Signed out'),
      },
    },
    // By default it calls no loopback address. Allow the one at which the portal under test listens.
    fetch: (url: string | URL, options: any) =>
      fetch(url, String(url) === backchannel ? { ...options, dispatcher: undefined } : options),
  };
}

/** A real OpenID provider on a free port, with the portal at `portalOrigin` as its one client. */
export async function startOidcProvider(portalOrigin: string): Promise<TestProvider> {
  const server = http.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // Under another name than the portal, so that browsers treat the two as different sites.
  const issuer = `http://localhost:${(server.address() as AddressInfo).port}`;

  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  const key = { ...(await exportJWK(privateKey)), kid: 'test' };
  const provider = new Provider(issuer, configuration(portalOrigin, key));
  const answer = provider.callback();
  server.on('request', (request, response) => {
    if (!request.url!.startsWith('/interaction/')) return answer(request, response);
    interact(provider, request, response).catch((error) => response.writeHead(400).end(`${error}`));
  });

  return {
    issuer,
    settings: {
      issuer,
      clientId: CLIENT.id,
      clientSecret: CLIENT.secret,
      clientAuth: 'basic',
      scope: 'openid profile email',
      loginClaim: 'preferred_username',
    },
    env: {
      HRM_SSO: 'oidc',
      HRM_SSO_ISSUER: issuer,
      HRM_SSO_CLIENT_ID: CLIENT.id,
      HRM_SSO_CLIENT_SECRET: CLIENT.secret,
    },
    sign(claims) {
      const usual = { iss: issuer, aud: CLIENT.id, jti: randomUUID(), iat: Date.now() / 1000 };
      return new SignJWT({ ...usual, ...claims })
        .setProtectedHeader({ alg: 'RS256', kid: key.kid })
        .sign(privateKey);
    },
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** Does what a browser would at the provider, and gives the query that it would come back with. */
export async function answerFrom(authorizationUrl: string, form: Record<string, string>) {
  const cookies = new Map<string, string>();
  let url = new URL(authorizationUrl);
  const { origin } = url;
  while (url.origin === origin) {
    const isForm = url.pathname.startsWith('/interaction/');
    const reply = await fetch(url, {
      redirect: 'manual',
      headers: { cookie: [...cookies.values()].join('; ') },
      ...(isForm && { method: 'POST', body: new URLSearchParams(form) }),
    });
    for (const cookie of reply.headers.getSetCookie()) {
      cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
    }
    const location = reply.headers.get('location');
    if (!location)
      throw new Error(`The provider stopped at ${url.pathname}: ${await reply.text()}`);
    url = new URL(location, url);
  }
  return url.searchParams;
}
