import type { AuditAction } from '../audit/audit';

const fields = {
  loginName: { zh: '登录名', en: 'Login name' },
  name: { zh: '姓名', en: 'Name' },
  email: { zh: '邮箱', en: 'Mail address' },
  department: { zh: '部门', en: 'Department' },
  roles: { zh: '角色', en: 'Roles' },
};

export const accountAddedAction: AuditAction = {
  name: 'account.add',
  label: { zh: '新增账号', en: 'Added an account' },
  fields,
};

export const accountChangedAction: AuditAction = {
  name: 'account.change',
  label: { zh: '修改账号', en: 'Changed an account' },
  fields,
};

export const accountEnabledAction: AuditAction = {
  name: 'account.enable',
  label: { zh: '启用账号', en: 'Enabled an account' },
};

export const accountDisabledAction: AuditAction = {
  name: 'account.disable',
  label: { zh: '停用账号', en: 'Disabled an account' },
};
