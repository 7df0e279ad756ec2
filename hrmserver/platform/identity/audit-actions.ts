import type { AuditAction } from '../audit/audit';

export const signedInAction: AuditAction = {
  name: 'session.start',
  label: { zh: '登录', en: 'Signed in' },
};

export const signInFailedAction: AuditAction = {
  name: 'session.refuse',
  label: { zh: '登录失败', en: 'Sign-in failed' },
};

export const signedOutAction: AuditAction = {
  name: 'session.end',
  label: { zh: '退出登录', en: 'Signed out' },
};

export const passwordChangedAction: AuditAction = {
  name: 'password.change',
  label: { zh: '修改密码', en: 'Changed password' },
};

export const resetLinkAction: AuditAction = {
  name: 'password.link',
  label: { zh: '生成重置密码链接', en: 'Made a password link' },
};

export const passwordResetAction: AuditAction = {
  name: 'password.reset',
  label: { zh: '通过链接设置密码', en: 'Set password by link' },
};
