import type { BuiltInMenu } from '@/hrmserver/platform/menus/install';
import { EDIT_RATES, LIST_RATES } from '@/lib/contract/pay-rates';
import {
  APPROVE_RUNS,
  EDIT_SALARIES,
  EDIT_SCHEMES,
  LIST_RUNS,
  LIST_SALARIES,
  LIST_SCHEMES,
  PAY_RUNS,
  PREPARE_RUNS,
} from '@/lib/contract/pay-words';

type Page = Omit<BuiltInMenu, 'key' | 'path' | 'title'>;

const page = (path: string, zh: string, en: string, more: Page): BuiltInMenu => ({
  ...{ key: `pay.${path}`, parent: 'pay', path, component: `pay/${path}`, title: { zh, en } },
  ...more,
});

const roles: BuiltInMenu['roles'] = ['payroll'];

const edited = (permission: string, toEdit: string): Partial<Page> => ({
  permission,
  roles,
  buttons: [{ permission: toEdit, title: { zh: '新增、修改、删除', en: 'Edit' }, roles }],
});

export const payMenus: BuiltInMenu[] = [
  { key: 'pay', title: { zh: '薪酬', en: 'Pay' }, path: 'pay', icon: 'entity', sort: 220 },
  page('slips', '我的工资条', 'My payslips', { icon: 'receipt', sort: 10, forEveryone: true }),
  page('runs', '工资发放', 'Payroll runs', {
    ...{ icon: 'money', sort: 20, permission: LIST_RUNS, roles: ['payroll', 'payApprover'] },
    buttons: [
      { permission: PREPARE_RUNS, title: { zh: '编制', en: 'Prepare' }, roles },
      { permission: APPROVE_RUNS, title: { zh: '批准', en: 'Approve' }, roles: ['payApprover'] },
      { permission: PAY_RUNS, title: { zh: '发放与发布', en: 'Pay and publish' }, roles },
    ],
  }),
  page('salaries', '薪资档案', 'Salaries', {
    icon: 'badge',
    sort: 30,
    ...edited(LIST_SALARIES, EDIT_SALARIES),
  }),
  page('schemes', '方案与项目', 'Schemes and items', {
    icon: 'menu',
    sort: 40,
    ...edited(LIST_SCHEMES, EDIT_SCHEMES),
  }),
  page('calculator', '到手工资计算', 'Take-home calculator', {
    icon: 'chart',
    sort: 80,
    forEveryone: true,
  }),
  page('rates', '税率与社保', 'Tax and contributions', {
    icon: 'config',
    sort: 90,
    ...edited(LIST_RATES, EDIT_RATES),
  }),
];
