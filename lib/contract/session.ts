import * as z from 'zod';
import { anyone, call, nothing, signedIn } from './call';
import { id, line, requiredLine } from './fields';

export const MIN_PASSWORD_LENGTH = 8;
const MAX_PASSWORD_LENGTH = 128;

const typedPassword = z.string().min(1).max(MAX_PASSWORD_LENGTH);
const newPassword = z.string().min(MIN_PASSWORD_LENGTH).max(MAX_PASSWORD_LENGTH);

export const credentials = z.object({ loginName: requiredLine(64), password: typedPassword });

export const login = call('POST /sysUser/login', {
  summary: 'Sign in with a password',
  access: anyone,
  request: credentials,
  // The server gives `token`. The portal seals it into the cookie and gives `redirect` instead.
  reply: z.object({ token: z.string().optional(), redirect: z.string().optional() }),
});

export const logout = call('POST /sysUser/logout', {
  summary: 'End this session',
  access: signedIn,
  reply: z.object({
    /** Where the sign-on provider ends its own session, when this one began there. */
    providerLogoutUrl: z.string().optional(),
  }),
  bundledOnly: true,
});

export const currentUser = z.object({
  id,
  loginName: z.string(),
  name: z.string(),
  avatarUrl: z.string(),
  roleList: z.array(z.string()),
  permissions: z.array(z.string()),
  email: z.string().optional(),
  deptName: z.string().optional(),
});

export const getCurrentUser = call('GET /sysUser', {
  summary: 'The person who is signed in, with their roles and permissions',
  access: signedIn,
  reply: currentUser,
  live: true,
});

export const sendResetLink = call('POST /sysUser/sendResetPasswordEmail', {
  summary: 'Mail a link for setting a new password; the reply is the same for unknown accounts',
  access: anyone,
  /** Either field names the account, and `loginName` takes a mail address too. */
  request: z.object({ loginName: line(254).default(''), email: line(254).default('') }),
  reply: nothing,
});

export const checkResetLink = call('POST /open/sysUser/checkResetLink', {
  summary: 'Whose password a link sets; refused when the link is used up or too old',
  access: anyone,
  request: z.object({ token: requiredLine(200) }),
  reply: z.object({ loginName: z.string(), name: z.string(), firstPassword: z.boolean() }),
  bundledOnly: true,
});

export const resetPassword = call('POST /sysUser/emailResetPassword', {
  summary: "Set a password with a link's token, and end every session of the account",
  access: anyone,
  request: z.object({ token: requiredLine(200), password: newPassword }),
  reply: nothing,
});

export const changePassword = call('POST /sysUser/changePassword', {
  summary: "Change one's own password, and end one's other sessions",
  access: signedIn,
  request: z.object({ oldPassword: typedPassword, newPassword }),
  reply: nothing,
  bundledOnly: true,
});
