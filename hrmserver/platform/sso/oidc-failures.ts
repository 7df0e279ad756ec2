import { isNativeError } from 'node:util/types';
import { AuthorizationResponseError, ClientError, ResponseBodyError } from 'openid-client';
import type { SignOnError } from '@/lib/contract/sso';
import { SignOnFailure } from './provider';

const PROVIDER_IS_DOWN = ['server_error', 'temporarily_unavailable'];
const NO_USABLE_REPLY = [
  'OAUTH_TIMEOUT',
  'OAUTH_RESPONSE_IS_NOT_CONFORM',
  'OAUTH_RESPONSE_IS_NOT_JSON',
];

function oauthCode(error: unknown): string | undefined {
  const hasOne = error instanceof AuthorizationResponseError || error instanceof ResponseBodyError;
  return hasOne ? error.error : undefined;
}

/** Messages and codes only: the libraries attach whole replies, tokens included, to their errors. */
export function describeError(error: unknown): string {
  if (!isNativeError(error)) return 'unknown error';
  const cause = isNativeError(error.cause) ? describeError(error.cause) : oauthCode(error);
  return cause ? `${error.message}: ${cause}` : error.message;
}

function codeFor(error: unknown): SignOnError {
  const code = oauthCode(error) ?? '';
  if (code === 'access_denied') return 'denied';
  if (code === 'invalid_grant') return 'expired';
  const isUnreachable =
    (isNativeError(error) && error.message === 'fetch failed') ||
    (error instanceof ClientError && NO_USABLE_REPLY.includes(error.code ?? ''));
  return isUnreachable || PROVIDER_IS_DOWN.includes(code) ? 'provider' : 'failed';
}

export function failSignOn(error: unknown): never {
  throw new SignOnFailure(codeFor(error), describeError(error));
}
