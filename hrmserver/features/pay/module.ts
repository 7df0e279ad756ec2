import type { Module } from '@/hrmserver/platform/module';
import { EDIT_RATES, LIST_RATES } from '@/lib/contract/pay-rates';
import { cityActions, cityRoutes } from './city-profiles';
import { installRates } from './presets';
import { taxRoutes, taxTableActions } from './tax-tables';

export const payModule: Module = {
  routes: [...taxRoutes, ...cityRoutes],
  menus: [
    { key: 'pay', title: { zh: '薪酬', en: 'Pay' }, path: 'pay', icon: 'entity', sort: 220 },
    {
      key: 'pay.calculator',
      parent: 'pay',
      title: { zh: '到手工资计算', en: 'Take-home calculator' },
      path: 'calculator',
      component: 'pay/calculator',
      icon: 'chart',
      sort: 80,
      forEveryone: true,
    },
    {
      key: 'pay.rates',
      parent: 'pay',
      title: { zh: '税率与社保', en: 'Tax and contributions' },
      path: 'rates',
      component: 'pay/rates',
      icon: 'config',
      sort: 90,
      permission: LIST_RATES,
      roles: ['payroll'],
      buttons: [
        {
          permission: EDIT_RATES,
          title: { zh: '新增、修改、删除', en: 'Edit' },
          roles: ['payroll'],
        },
      ],
    },
  ],
  auditActions: [...Object.values(taxTableActions), ...Object.values(cityActions)],
  install: installRates,
};
