import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { OidcSettings } from '@/lib/common/server-process';
import { freePort } from '@/testing/network';
import { answerFrom, startOidcProvider, type TestProvider } from '@/testing/oidc-provider';
import { oidcProvider } from './oidc';

const PORTAL = 'http://hr.corp.test';
const STATE = 'the-state-of-this-attempt';
let provider: TestProvider;

beforeAll(async () => void (provider = await startOidcProvider(PORTAL)));
afterAll(() => provider.stop());

function oidc(changes: Partial<OidcSettings> = {}) {
  return oidcProvider({ ...provider.settings, ...changes }, PORTAL);
}

async function attempt(form: Record<string, string> = { account: 'wang#1' }) {
  const { url, secrets } = await oidc().begin(STATE);
  return { answer: await answerFrom(url, form), state: STATE, secrets };
}

describe("the provider's answer", () => {
  test('proves an identity, once', async () => {
    const { answer, ...kept } = await attempt();
    expect(await oidc().verify(answer, kept)).toEqual({
      issuer: provider.issuer,
      subject: 'wang#1',
      loginName: 'wang',
      name: 'wang',
      sessionId: expect.any(String),
      logoutHint: expect.any(String),
    });
    await expect(oidc().verify(answer, kept)).rejects.toMatchObject({ code: 'expired' });
  });

  test.each([
    ['verifier', 'expired'],
    ['nonce', 'failed'],
  ])("is refused with another attempt's %s", async (name, code) => {
    const { answer, state, secrets } = await attempt();
    const other = (await oidc().begin(STATE)).secrets[name]!;
    const verifying = oidc().verify(answer, { state, secrets: { ...secrets, [name]: other } });
    await expect(verifying).rejects.toMatchObject({ code });
  });

  test.each(['state', 'iss'])('is refused with another %s', async (name) => {
    const { answer, ...kept } = await attempt();
    answer.set(name, 'http://other.test');
    await expect(oidc().verify(answer, kept)).rejects.toMatchObject({ code: 'failed' });
  });

  test('says when the person cancelled', async () => {
    const { answer, ...kept } = await attempt({ cancel: '1' });
    await expect(oidc().verify(answer, kept)).rejects.toMatchObject({ code: 'denied' });
  });

  test('gives no login name from an address that is not verified', async () => {
    const { answer, ...kept } = await attempt();
    const identity = await oidc({ loginClaim: 'email' }).verify(answer, kept);
    expect(identity).toMatchObject({ loginName: undefined, name: 'wang@corp.test' });
  });
});

test('a provider that is down is named as the cause', async () => {
  const issuer = `http://127.0.0.1:${await freePort()}`;
  await expect(oidc({ issuer }).begin(STATE)).rejects.toMatchObject({
    code: 'provider',
    message: expect.stringContaining('ECONNREFUSED'),
  });
});

describe('a logout token', () => {
  const events = { 'http://schemas.openid.net/event/backchannel-logout': {} };
  const good = { events, sub: 'wang', sid: 's1' };
  const verify = (token: string) =>
    oidc().verifyLogout(new URLSearchParams({ logout_token: token }));

  test('names a session', async () => {
    expect(await verify(await provider.sign(good))).toEqual({
      issuer: provider.issuer,
      subject: 'wang',
      sessionId: 's1',
    });
  });

  test.each([
    ['for another client', { aud: 'other' }],
    ['from another issuer', { iss: 'http://other.test' }],
    ['that is old', { iat: 1_700_000_000 }],
    ['with a nonce', { nonce: 'n' }],
    ['without the event', { events: {} }],
    ['that names nobody', { sub: undefined, sid: undefined }],
  ])('%s is refused', async (_, changes) => {
    const token = await provider.sign({ ...good, ...changes });
    await expect(verify(token)).rejects.toMatchObject({ code: 'failed' });
  });

  test("with another token's signature is refused", async () => {
    const [header, payload] = (await provider.sign(good)).split('.');
    const signature = (await provider.sign({ ...good, sub: 'li' })).split('.')[2];
    await expect(verify(`${header}.${payload}.${signature}`)).rejects.toMatchObject({
      code: 'failed',
    });
  });
});
