import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { CAS_PASSWORD, startCasServer } from '@/testing/cas-server';
import { needs } from '@/testing/needs';
import { casProvider, readValidation } from './cas';

const response = (inside: string) =>
  `\n<cas:serviceResponse xmlns:cas="http://www.yale.edu/tp/cas">${inside}</cas:serviceResponse>`;
const success = (inside: string) =>
  `<cas:authenticationSuccess>${inside}</cas:authenticationSuccess>`;
const USER = '<cas:user> 张&amp;三 </cas:user>';

test('a validation is read under any prefix', () => {
  expect(readValidation(response(success(USER)))).toEqual({ user: '张&三', loginName: '张&三' });
  expect(readValidation(response(success(USER)).replace(/cas:|:cas/g, '')).user).toBe('张&三');
});

test('an attribute with several values names nobody', () => {
  const attributes = '<cas:attributes><cas:uid>a</cas:uid><cas:uid>b</cas:uid></cas:attributes>';
  expect(readValidation(response(success(USER + attributes)), 'uid').loginName).toBeUndefined();
});

test.each([
  ['<html>Bad Gateway', 'provider'],
  [`<!DOCTYPE a [<!ENTITY b "c">]>${response(success(USER))}`, 'provider'],
  [response(success(USER)).replace('www.yale.edu', 'other.test'), 'provider'],
  [response(success('<cas:user/>')), 'failed'],
  [response(success(USER + USER)), 'failed'],
  [
    response(
      `<cas:authenticationFailure code="INVALID_TICKET">${success(USER)}</cas:authenticationFailure>`,
    ),
    'expired',
  ],
  [response(`<cas:authenticationFailure code="INVALID_SERVICE"/>${success(USER)}`), 'failed'],
])('%s signs nobody in', (xml, code) => {
  expect(() => readValidation(xml)).toThrow(expect.objectContaining({ code }));
});

needs('cas')('a real CAS server', () => {
  const PORTAL = 'http://portal.test';
  const attempt = { state: 'a-state-of-16-characters', secrets: {} };
  let cas: Awaited<ReturnType<typeof startCasServer>>;
  beforeAll(async () => void (cas = await startCasServer(PORTAL, ['mei'])));
  afterAll(() => cas.stop());

  /** Fills in its form as a browser would, and gives the query that it returns with. */
  async function signOn(provider: ReturnType<typeof casProvider>) {
    const { url } = await provider.begin(attempt.state);
    const page = await fetch(url);
    const hidden = [
      ...(await page.text()).matchAll(/<input type="hidden" name="(\w+)" value="([^"]*)"/g),
    ];
    const body = new URLSearchParams({
      ...Object.fromEntries(hidden.map(([, name, value]) => [name, value])),
      username: 'mei',
      password: CAS_PASSWORD,
    });
    const cookie = page.headers
      .getSetCookie()
      .map((one) => one.split(';')[0])
      .join('; ');
    const reply = await fetch(url, {
      method: 'POST',
      body,
      headers: { cookie },
      redirect: 'manual',
    });
    return new URL(reply.headers.get('location')!).searchParams;
  }

  test.each([
    [{ version: '2' }, 'mei'],
    [{ version: '3' }, 'mei'],
    [{ version: '3', loginAttribute: 'email' }, 'mei@corp.test'],
  ] as const)('with %j a ticket names its user, once', async (settings, loginName) => {
    const provider = casProvider({ url: cas.url, ...settings }, PORTAL);
    const answer = await signOn(provider);
    expect(await provider.verify(answer, attempt)).toMatchObject({
      issuer: cas.url,
      subject: 'mei',
      loginName,
    });
    await expect(provider.verify(answer, attempt)).rejects.toMatchObject({ code: 'expired' });
  });

  test("a ticket is no good with another attempt's state, and a logout must name a ticket", async () => {
    const provider = casProvider({ url: cas.url, version: '3' }, PORTAL);
    const verifying = provider.verify(await signOn(provider), {
      ...attempt,
      state: 'another-state-altogether',
    });
    await expect(verifying).rejects.toThrow('INVALID_SERVICE');
    const logoutRequest =
      '<LogoutRequest xmlns="urn:oasis:names:tc:SAML:2.0:protocol"><SessionIndex/></LogoutRequest>';
    await expect(provider.verifyLogout(new URLSearchParams({ logoutRequest }))).rejects.toThrow(
      'no CAS logout',
    );
  });
});
