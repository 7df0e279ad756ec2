import { editedPage } from '@/hrmserver/platform/menus/edited-page';
import type { BuiltInMenu } from '@/hrmserver/platform/menus/install';
import { WAGES } from '@/lib/contract/job-terms';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { REPORT_PERMISSION } from '@/lib/contract/staff-reports';
import { EXPORT_STAFF, IMPORT_STAFF } from '@/lib/contract/staff-sheets';

/** A page under 组织人事 that HR may list and edit. */
function setUpPage(
  path: string,
  area: string,
  title: BuiltInMenu['title'],
  sort: number,
): BuiltInMenu {
  return editedPage(area, { parent: 'organization', path, title, sort, roles: ['hr'] });
}

export const organisationMenus: BuiltInMenu[] = [
  {
    key: 'organization',
    title: { zh: '组织人事', en: 'People' },
    path: 'organization',
    icon: 'user',
    sort: 200,
  },
  {
    key: 'organization.directory',
    parent: 'organization',
    title: { zh: '通讯录', en: 'Directory' },
    path: 'directory',
    component: 'organization/directory',
    icon: 'directory',
    sort: 10,
    forEveryone: true,
  },
  {
    key: 'organization.chart',
    parent: 'organization',
    title: { zh: '组织架构', en: 'Organisation chart' },
    path: 'chart',
    component: 'organization/chart',
    icon: 'tree',
    sort: 20,
    forEveryone: true,
  },
  {
    key: 'organization.staff',
    parent: 'organization',
    title: { zh: '员工档案', en: 'Staff records' },
    path: 'staff',
    component: 'organization/staff',
    icon: 'badge',
    sort: 30,
    permission: STAFF_PERMISSIONS.list,
    roles: ['hr', 'manager'],
    buttons: [
      { permission: STAFF_PERMISSIONS.add, title: { zh: '新增', en: 'Add' }, roles: ['hr'] },
      { permission: STAFF_PERMISSIONS.edit, title: { zh: '修改', en: 'Edit' }, roles: ['hr'] },
      { permission: IMPORT_STAFF, title: { zh: '导入', en: 'Import' }, roles: ['hr'] },
      { permission: EXPORT_STAFF, title: { zh: '导出', en: 'Export' }, roles: ['hr'] },
      {
        permission: STAFF_PERMISSIONS.private,
        title: { zh: '查看个人信息', en: 'See private details' },
        roles: ['hr'],
      },
      {
        permission: STAFF_PERMISSIONS.reveal,
        title: { zh: '查看完整证件号和银行账号', en: 'Reveal ID and bank numbers' },
        roles: ['hr'],
      },
      {
        permission: STAFF_PERMISSIONS.leave,
        title: { zh: '离职与重新入职', en: 'Leaving and rehiring' },
        roles: ['hr'],
      },
      {
        permission: WAGES,
        title: { zh: '查看和约定薪资', en: 'See and agree wages' },
        roles: ['wages'],
      },
    ],
  },
  {
    key: 'organization.report',
    parent: 'organization',
    title: { zh: '人员报表', en: 'Headcount' },
    path: 'report',
    component: 'organization/report',
    icon: 'chart',
    sort: 40,
    permission: REPORT_PERMISSION,
    roles: ['hr', 'manager'],
  },
  setUpPage('dept', 'system:dept', { zh: '部门管理', en: 'Departments' }, 50),
  setUpPage('post', 'system:post', { zh: '岗位管理', en: 'Posts' }, 60),
  setUpPage('rank', 'organization:rank', { zh: '职级管理', en: 'Ranks' }, 70),
  setUpPage('entity', 'organization:entity', { zh: '法人主体', en: 'Legal entities' }, 80),
];
