import { eq } from 'drizzle-orm';
import {
  ACCOUNT_STATUS_DICTIONARY,
  createAccount,
  issueResetLink,
  listAccounts,
  listRoleOptions,
  setAccountStatus,
  updateAccount,
} from '@/lib/contract/accounts';
import { findRoles, isPayRole, mayGrant } from '../access/roles';
import { audit } from '../audit/audit';
import { hooksOf } from '../hooks';
import { handle, type Route } from '../http/route';
import { resetLinkAction } from '../identity/audit-actions';
import { accountDisabled } from '../identity/account-disabled';
import { resetTokens } from '../identity/passwords';
import { LINK_LIFE, mailResetLink, makeResetLink } from '../identity/reset-links';
import { endSessions } from '../identity/sessions';
import { sessions, users } from '../identity/tables';
import { hasSystemSender } from '../mailer/system-sender';
import type { Module } from '../module';
import { nameIn } from '../names';
import { refused } from '../refusal';
import * as auditActions from './audit-actions';
import { findAccounts } from './list-accounts';
import { lockAccountFor } from './policy';
import { addAccount, changeAccount } from './save-account';
import { announcePayFor } from './set-roles';

const routes: Route[] = [
  handle(listAccounts, (caller) => findAccounts(caller, caller.input)),

  handle(listRoleOptions, async ({ db, user, locale }) => ({
    list: (await findRoles(db)).map((role) => ({
      id: role.id,
      name: nameIn(locale, role.name, role.nameEn),
      grantable: mayGrant(user, role),
    })),
  })),

  handle(createAccount, async (caller) => ({ id: await addAccount(caller, caller.input) })),

  handle(updateAccount, (caller) => changeAccount(caller, caller.input)),

  handle(setAccountStatus, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, status } = caller.input;
      const account = await lockAccountFor(tx, caller.user, 'setStatus', id);
      if (account.status === status) return;
      if (
        status === 'active' &&
        account.accessEndsAt &&
        account.accessEndsAt <= caller.clock.now()
      ) {
        throw refused({
          zh: '该员工已离职，请在员工档案中办理重新入职',
          en: 'This person has left; rehire them from their staff record',
        });
      }
      if (status === 'active' && account.roles.some(isPayRole)) {
        await announcePayFor(tx, caller, account);
      }
      await tx.update(users).set({ status }).where(eq(users.id, id));
      await endSessions(tx, eq(sessions.userId, id));
      await resetTokens.revokeAll(tx, id);
      const { accountEnabledAction, accountDisabledAction } = auditActions;
      const action = status === 'active' ? accountEnabledAction : accountDisabledAction;
      await audit(tx, caller, action, { target: account.loginName });
    }),
  ),

  handle(issueResetLink, (caller) =>
    caller.db.transaction(async (tx) => {
      const account = await lockAccountFor(tx, caller.user, 'resetPassword', caller.input.id);
      if (account.status !== 'active') throw accountDisabled();
      await resetTokens.revokeAll(tx, account.id);
      const made = await makeResetLink(tx, caller, account.id, LINK_LIFE.given);
      await audit(tx, caller, resetLinkAction, { target: account.loginName });
      for (const hook of hooksOf(caller.modules, 'resetLinkMade')) await hook(tx, caller, account);

      const expires = caller.clock.format(made.expiresAt);
      if (!account.email || !(await hasSystemSender(tx))) return { link: made.link, expires };
      await mailResetLink(tx, caller, account, made);
      return { mailedTo: account.email, expires };
    }),
  ),
];

export const accountsModule: Module = {
  routes,
  auditActions: Object.values(auditActions),
  dictionaries: [
    {
      type: ACCOUNT_STATUS_DICTIONARY,
      name: { zh: '账号状态', en: 'Account status' },
      entries: [
        { value: 'active', label: { zh: '正常', en: 'Active' }, listClass: 'success' },
        { value: 'disabled', label: { zh: '停用', en: 'Disabled' }, listClass: 'info' },
      ],
    },
  ],
  menus: [
    {
      key: 'system.user',
      parent: 'system',
      title: { zh: '账号管理', en: 'Accounts' },
      path: 'user',
      component: 'system/user',
      icon: 'user',
      sort: 10,
      permission: 'system:user:list',
      roles: ['hr'],
      buttons: [
        { permission: 'system:user:add', title: { zh: '新增', en: 'Add' } },
        { permission: 'system:user:edit', title: { zh: '修改', en: 'Edit' } },
        { permission: 'system:user:resetPwd', title: { zh: '重置密码', en: 'Reset password' } },
      ],
    },
  ],
};
