import { installOnce } from '@/hrmserver/platform/database/installation';
import { editedPage } from '@/hrmserver/platform/menus/edited-page';
import type { Module } from '@/hrmserver/platform/module';
import { addDemoSystems } from './demo';
import { systemActions, systemRoutes } from './system-routes';
import { systemTypes } from './tables';
import { typeActions, typeRoutes } from './type-routes';

export const systemsModule: Module = {
  routes: [...systemRoutes, ...typeRoutes],
  menus: [
    editedPage('system:systems', {
      parent: 'system',
      path: 'systems',
      title: { zh: '系统登记', en: 'Other systems' },
      sort: 44,
      roles: ['it'],
    }),
  ],
  auditActions: [...Object.values(systemActions), ...Object.values(typeActions)],
  // So that the first system can be added without a type being made first.
  install: ({ db }) =>
    installOnce(db, 'system-type:general', (tx) =>
      tx.insert(systemTypes).values({ typeName: '常用' }),
    ),
  demo: addDemoSystems,
};
