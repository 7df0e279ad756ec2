import { DOMParser, onErrorStopParsing, type Element } from '@xmldom/xmldom';
import { BASE_PATH } from '@/lib/common/paths';
import type { CasSettings } from '@/lib/common/server-process';
import { hashToken } from '../cipher';
import { describeError } from './oidc-failures';
import { SignOnFailure, type SignOnProvider } from './provider';

const CAS = 'http://www.yale.edu/tp/cas';
const SAML = 'urn:oasis:names:tc:SAML:2.0:protocol';
const TIMEOUT_MS = 8000;
const LONGEST_REPLY = 1_000_000;

/** No CAS message has a document type, which is where entities are declared. */
function rootOf(xml: string, namespace: string, name: string): Element | undefined {
  if (xml.length > LONGEST_REPLY || xml.includes('<!DOCTYPE')) return undefined;
  try {
    const root = new DOMParser({ onError: onErrorStopParsing }).parseFromString(
      xml.trim(),
      'text/xml',
    ).documentElement;
    return root?.namespaceURI === namespace && root.localName === name ? root : undefined;
  } catch {
    return undefined;
  }
}

/** Only a direct child, and only if it is the one of its name: a failure's text can repeat what was sent. */
function childOf(parent: Element | undefined, name: string): Element | undefined {
  const found = [...(parent?.childNodes ?? [])].filter((node) => node.localName === name);
  return found.length === 1 ? (found[0] as Element) : undefined;
}

const textOf = (element: Element | undefined): string | undefined =>
  element?.textContent?.trim() || undefined;

export function readValidation(
  xml: string,
  attribute?: string,
): { user: string; loginName?: string } {
  const root = rootOf(xml, CAS, 'serviceResponse');
  if (!root) throw new SignOnFailure('provider', 'The reply to a validation is not a CAS response');
  const success = childOf(root, 'authenticationSuccess');
  const user = textOf(childOf(success, 'user'));
  if (!user || root.getElementsByTagNameNS(CAS, 'authenticationFailure').length > 0) {
    const code =
      childOf(root, 'authenticationFailure')?.getAttribute('code')?.slice(0, 50) ?? 'no code';
    const kind =
      code === 'INVALID_TICKET' ? 'expired' : code === 'INTERNAL_ERROR' ? 'provider' : 'failed';
    throw new SignOnFailure(kind, `CAS refused the ticket: ${code}`);
  }
  return {
    user,
    loginName: attribute ? textOf(childOf(childOf(success, 'attributes'), attribute)) : user,
  };
}

/** CAS 2.0 and 3.0. The state rides in the service address, to which CAS ties each ticket. */
export function casProvider(
  { url, version, loginAttribute }: CasSettings,
  publicUrl: string,
): SignOnProvider {
  const serviceOf = (state: string): string =>
    `${publicUrl}${BASE_PATH}/api/sso/callback?${new URLSearchParams({ state })}`;
  const at = (path: string, query: Record<string, string>): string =>
    `${url}${path}?${new URLSearchParams(query)}`;

  return {
    begin: async (state) => ({ url: at('/login', { service: serviceOf(state) }), secrets: {} }),

    async verify(answer, { state }) {
      const ticket = answer.get('ticket') ?? '';
      if (!/^[\w.:@+=/-]{1,500}$/.test(ticket))
        throw new SignOnFailure('failed', 'CAS returned without a ticket');
      const address = at(version === '2' ? '/serviceValidate' : '/p3/serviceValidate', {
        service: serviceOf(state),
        ticket,
      });
      const xml = await fetch(address, {
        redirect: 'error',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
        .then((response) => response.text())
        .catch((error: unknown) => {
          throw new SignOnFailure(
            'provider',
            `Validation at ${url} failed: ${describeError(error)}`,
          );
        });
      const { user, loginName } = readValidation(xml, loginAttribute);
      return {
        issuer: url,
        subject: user,
        loginName,
        name: loginName ?? user,
        sessionId: hashToken(ticket),
      };
    },

    async logoutUrl() {
      const back = `${publicUrl}${BASE_PATH}/login`;
      return at('/logout', version === '2' ? { url: back } : { service: back });
    },

    // It is not signed. Its proof is the ticket, which only CAS and that session's browser have seen.
    async verifyLogout(form) {
      const ticket = textOf(
        childOf(rootOf(form.get('logoutRequest') ?? '', SAML, 'LogoutRequest'), 'SessionIndex'),
      );
      if (!ticket) throw new SignOnFailure('failed', 'The form holds no CAS logout request');
      return { issuer: url, sessionId: hashToken(ticket) };
    },
  };
}
