import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { PICTURE, type Files } from './files';
import { FINANCE_MENU, MENU } from './menu';
import { Refusal, type Routes, type Row } from './wire';

export const PASSWORD = 'legacy-password';
export const PROVIDER_HEADER = 'X-SSO-TOKEN';

export function accounts(files: Files) {
  const users: Row[] = [
    { id: 1, loginName: 'admin', name: '管理员', roleList: ['admin'], permissions: ['*:*:*'] },
    {
      id: 1864000000000000007n,
      loginName: 'lin',
      name: '林小测',
      avatarUrl: files.put('lin.png', 'image/png', PICTURE).url,
      roleList: ['common'],
      permissions: ['welfare:wish:add', 'welfare:wish:edit', 'system:dict:edit'],
    },
    {
      id: '9',
      loginName: 'qian',
      name: '钱小账',
      avatarUrl: null,
      roleList: [{ roleId: 4, roleKey: 'finance', roleName: '财务' }],
      permissions: null,
    },
  ];
  const sessions = new Map<string, { user: Row; providerToken?: string }>();
  const visits: Row[] = [];

  function issue(loginName: string, providerToken?: string) {
    const token = `legacy-${randomUUID()}`;
    sessions.set(token, { user: users.find((u) => u.loginName === loginName)!, providerToken });
    return token;
  }

  /** A token from the central page counts only together with the provider's own. */
  function userOf(headers: IncomingHttpHeaders): Row | undefined {
    const session = sessions.get(String(headers['hrm-token']));
    const isPaired = session?.providerToken === headers[PROVIDER_HEADER.toLowerCase()];
    return isPaired ? session?.user : undefined;
  }

  const routes: Routes = {
    'POST /sysUser/login': ({ body }) => {
      const isKnown = users.some(({ loginName }) => loginName === body.loginName);
      if (!isKnown || body.password !== PASSWORD) throw new Refusal(605, '用户帐号或密码不正确');
      return issue(body.loginName);
    },
    'GET /sysUser': ({ user }) => user,
    'GET /sysUser/dropSelectUser': () => ({ list: users.map(({ id, name }) => ({ id, name })) }),
    'GET /sysMenu/getRouters': () => MENU,
    'GET /sysMenu/getFinanceRouters': () => FINANCE_MENU,
    'POST /sysOperLog': ({ body }) => void visits.push(body),
  };

  return { users, sessions, visits, issue, userOf, routes };
}
