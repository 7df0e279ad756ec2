import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { seal } from './seal';
import { readSession, sessionCookies } from './session';
import { EXISTING, configurePortal, sealedCookie, SECRET } from './testing/portal';

const tokenIn = async (cookie: string) => (await readSession(new Headers({ cookie })))?.token;

beforeEach(() => configurePortal());
afterEach(() => void jest.restoreAllMocks());

test('a seal survives a rotation of secrets, until its own is dropped', async () => {
  const cookie = await sealedCookie('token');
  const next = 'the-next-secret-of-32-characters!';
  configurePortal({ sessionSecrets: [next, SECRET] });
  expect(await tokenIn(cookie)).toBe('token');
  const fresh = await sealedCookie('fresh');

  configurePortal({ sessionSecrets: [next] });
  expect([await tokenIn(cookie), await tokenIn(fresh)]).toEqual([undefined, 'fresh']);
});

test('before an existing server, a seal ends after 8 hours', async () => {
  configurePortal({ existing: EXISTING });
  const cookie = await sealedCookie('token');
  const start = Date.now();
  const clock = jest.spyOn(Date, 'now').mockReturnValue(start + 8 * 3_600_000 - 60_000);
  expect(await tokenIn(cookie)).toBe('token');
  clock.mockReturnValue(start + 8 * 3_600_000);
  expect(await tokenIn(cookie)).toBeUndefined();
});

test('a damaged seal, a bare token and a seal made for something else are no session', async () => {
  const damaged = (await sealedCookie('token')).replace('*1*', '*1*0');
  const other = await seal('bind', { token: 'token' }, 60);
  for (const cookie of [damaged, 'HRM-TOKEN=token', 'HRM-TOKEN=%%*******', `HRM-TOKEN=${other}`]) {
    expect(await tokenIn(cookie)).toBeUndefined();
  }
});

test('a short session removes the pieces of a long one', async () => {
  const cookie = await sealedCookie('t'.repeat(4000));
  const set = await sessionCookies(new Headers({ cookie }), { token: 't', via: 'password' });
  expect(set[1]).toMatch(/^HRM-TOKEN\.1=; Max-Age=0/);
});

test('under https the cookie is secure', async () => {
  configurePortal({ publicUrl: 'https://hr.corp.test' });
  const [cookie] = await sessionCookies(new Headers(), { token: 't', via: 'password' });
  expect(cookie).toContain('; Secure');
});
