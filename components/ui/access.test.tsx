import { afterEach, expect, test } from '@jest/globals';
import { renderToString } from 'react-dom/server';
import { setServerKind } from '@/lib/client/availability';
import { createAccount } from '@/lib/contract/accounts';
import { CallGuard, PermissionGuard, RoleGuard, UserContext } from './access';

function shownTo(roleList: string[], permissions: string[]) {
  return renderToString(
    <UserContext value={{ roleList, permissions } as any}>
      <RoleGuard roles={['hr']}>R</RoleGuard>
      <PermissionGuard permissions={['welfare:wish:add']}>P</PermissionGuard>
      <CallGuard call={createAccount}>C</CallGuard>
    </UserContext>,
  ).replaceAll('<!-- -->', '');
}

afterEach(() => setServerKind(undefined));

test('each guard shows its children only to those it names, and to an administrator', () => {
  expect(shownTo(['staff'], [])).toBe('');
  expect(shownTo(['hr'], ['system:user:add'])).toBe('RC');
  expect(shownTo([], ['welfare:wish:add'])).toBe('P');
  expect(shownTo(['admin'], ['*:*:*'])).toBe('RPC');
});

test('a call that an existing server lacks is hidden from an administrator too', () => {
  setServerKind({ withheld: [], menu: {}, permissions: {} });
  expect(shownTo(['admin'], ['*:*:*'])).toBe('RP');
});
