import { eq } from 'drizzle-orm';
import { Errno } from '@/lib/contract/errno';
import {
  changePassword,
  checkResetLink,
  getCurrentUser,
  login,
  logout,
  resetPassword,
  sendResetLink,
} from '@/lib/contract/session';
import { audit } from '../audit/audit';
import { departments } from '../directory/tables';
import { hooksOf } from '../hooks';
import { handle, handleOpen, type Route } from '../http/route';
import { badValue, Refusal } from '../refusal';
import { passwordChangedAction, signedOutAction } from './audit-actions';
import {
  checkPassword,
  confirmPasswordUnchanged,
  hashPassword,
  refuseWeakPassword,
  storePassword,
} from './passwords';
import { findAccountOfLink, requestResetLink, setPasswordByLink } from './reset-links';
import { endSessions, startSession } from './sessions';
import { sessions } from './tables';

export const identityRoutes: Route[] = [
  handleOpen(login, async (caller) => {
    const account = await checkPassword(caller, caller.input.loginName, caller.input.password);
    const token = await caller.db.transaction(async (tx) => {
      await confirmPasswordUnchanged(tx, account);
      return startSession(tx, caller, account);
    });
    return { token };
  }),

  handle(logout, async (caller) => {
    const { db, user, cipher } = caller;
    const isThisSession = eq(sessions.id, user.sessionId);
    const [session] = await db.select().from(sessions).where(isThisSession);
    await db.transaction(async (tx) => {
      await endSessions(tx, isThisSession);
      await audit(tx, caller, signedOutAction, { target: user.loginName });
    });
    const [logoutUrlOf] = hooksOf(caller.modules, 'providerLogoutUrl');
    if (!session?.ssoIssuer) return {};
    const hint = session.ssoLogoutHint ? cipher.decrypt(session.ssoLogoutHint) : undefined;
    return { providerLogoutUrl: await logoutUrlOf?.(caller, hint) };
  }),

  handle(getCurrentUser, async ({ db, user }) => {
    const [department] = await db
      .select()
      .from(departments)
      .where(eq(departments.id, user.deptId ?? 0));
    return {
      ...user,
      roleList: [...user.roleList],
      permissions: [...user.permissions],
      deptName: department?.name,
    };
  }),

  handleOpen(sendResetLink, async (caller) => {
    const nameOrAddress = caller.input.loginName || caller.input.email;
    if (!nameOrAddress) {
      throw badValue('loginName', {
        zh: '请输入登录名或邮箱',
        en: 'Enter a login name or a mail address',
      });
    }
    await requestResetLink(caller, nameOrAddress);
  }),

  handleOpen(checkResetLink, async (caller) => {
    const account = await findAccountOfLink(caller, caller.input.token);
    return { ...account, firstPassword: account.passwordHash === null };
  }),

  handleOpen(resetPassword, (caller) =>
    setPasswordByLink(caller, caller.input.token, caller.input.password),
  ),

  handle(changePassword, async (caller) => {
    const { user, input } = caller;
    refuseWeakPassword('newPassword', input.newPassword, user.loginName);
    const account = await checkPassword(caller, user.loginName, input.oldPassword).catch(
      (error: unknown) => {
        if (!(error instanceof Refusal && error.errno === Errno.badAccount)) throw error;
        throw badValue('oldPassword', {
          zh: '当前密码不正确',
          en: 'The current password is wrong',
        });
      },
    );
    const passwordHash = await hashPassword(input.newPassword);
    await caller.db.transaction(async (tx) => {
      await confirmPasswordUnchanged(tx, account);
      await storePassword(tx, account, passwordHash, user.sessionId);
      await audit(tx, caller, passwordChangedAction, { target: user.loginName });
    });
  }),
];
