import { createRemoteJWKSet, type JWTVerifyGetKey } from 'jose';
import * as client from 'openid-client';
import type { OidcSettings } from '@/lib/common/server-process';
import { describeError } from './oidc-failures';
import { SignOnFailure } from './provider';

export interface Discovered {
  config: client.Configuration;
  keys: JWTVerifyGetKey;
}

const TIMEOUT_SECONDS = 8;

function clientAuth({ clientSecret, clientAuth }: OidcSettings): client.ClientAuth {
  if (!clientSecret) return client.None();
  const method = clientAuth === 'post' ? client.ClientSecretPost : client.ClientSecretBasic;
  return method(clientSecret);
}

async function discover(settings: OidcSettings): Promise<Discovered> {
  const issuer = new URL(settings.issuer);
  // The library would trust TLS in place of the ID token's signature. An intranet may have no TLS.
  const execute = [client.enableNonRepudiationChecks];
  if (issuer.protocol === 'http:') execute.push(client.allowInsecureRequests);

  const options = { execute, timeout: TIMEOUT_SECONDS };
  const config = await client.discovery(
    issuer,
    settings.clientId,
    {},
    clientAuth(settings),
    options,
  );
  const { jwks_uri: keysUrl } = config.serverMetadata();
  if (!keysUrl) throw new Error('it publishes no jwks_uri');
  return { config, keys: createRemoteJWKSet(new URL(keysUrl)) };
}

/** Asks on first use, and again after a failure: a provider that is down must not stop our start. */
export function lazyDiscovery(settings: OidcSettings): () => Promise<Discovered> {
  let discovered: Promise<Discovered> | undefined;
  return () =>
    (discovered ??= discover(settings).catch((error: unknown) => {
      discovered = undefined;
      const detail = `Discovery at ${settings.issuer} failed: ${describeError(error)}`;
      throw new SignOnFailure('provider', detail);
    }));
}
