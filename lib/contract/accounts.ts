import * as z from 'zod';
import { call, nothing, permission } from './call';
import {
  id,
  line,
  optionalMailAddress,
  pageOf,
  paging,
  requiredLine,
  rule,
  sortOrder,
  time,
  version,
} from './fields';

/** The dictionary that words an account's `status`. */
export const ACCOUNT_STATUS_DICTIONARY = 'sys_account_status';
const accountStatus = z.enum(['active', 'disabled']);

const roleOption = z.object({ id, name: z.string() });

export const account = z.object({
  id,
  loginName: z.string(),
  name: z.string(),
  email: z.string(),
  deptId: id.nullable(),
  deptName: z.string(),
  roles: z.array(roleOption),
  status: accountStatus,
  hasPassword: z.boolean(),
  lastLoginTime: time.nullable(),
  version,
  /** What the reader may do to this account. */
  actions: z.array(z.enum(['edit', 'setStatus', 'resetPassword'])),
});

export const listAccounts = call('GET /sysUser/page', {
  summary: "Accounts within the reader's data scope",
  access: permission('system:user:list'),
  request: z.object({
    ...paging,
    /** Part of a name, a login name or a mail address. */
    keyword: line(100).optional(),
    /** The department and those below it. */
    deptId: id.optional(),
    status: accountStatus.optional(),
    sort: z.enum(['id', 'loginName', 'lastLoginTime']).default('id'),
    order: sortOrder.default('asc'),
  }),
  reply: pageOf(account),
  bundledOnly: true,
});

export const listRoleOptions = call('GET /sysRole/options', {
  summary: 'Every role, and whether the reader may grant it',
  access: permission('system:user:list'),
  reply: z.object({ list: z.array(roleOption.extend({ grantable: z.boolean() })) }),
  bundledOnly: true,
});

export const accountForm = z.object({
  loginName: requiredLine(64).refine(
    (value) => /^[\p{L}\p{N}._@-]*$/u.test(value),
    rule({
      zh: '只能包含文字、数字和 . _ @ -',
      en: 'Can have only letters, digits and . _ @ -',
    }),
  ),
  name: requiredLine(64),
  email: optionalMailAddress,
  deptId: id.nullish(),
  roleIds: z.array(id).max(100).default([]),
});

export const createAccount = call('POST /sysUser/create', {
  summary: 'Add an account. It has no password until a link sets one',
  access: permission('system:user:add'),
  request: accountForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateAccount = call('PUT /sysUser/update', {
  summary: 'Change an account and its roles',
  access: permission('system:user:edit'),
  request: accountForm.extend({ id, version }),
  reply: nothing,
  bundledOnly: true,
});

export const setAccountStatus = call('PUT /sysUser/updateStatus', {
  summary: 'Enable or disable an account; disabling ends its sessions',
  access: permission('system:user:edit'),
  request: z.object({ id, status: accountStatus }),
  reply: nothing,
  bundledOnly: true,
});

export const issueResetLink = call('POST /sysUser/resetLink', {
  summary: "Make a link that sets someone's password",
  access: permission('system:user:resetPwd'),
  request: z.object({ id }),
  /** It is mailed when there is a system sender and an address, and else given here to copy. */
  reply: z.object({ mailedTo: z.string().optional(), link: z.string().optional(), expires: time }),
  bundledOnly: true,
});
