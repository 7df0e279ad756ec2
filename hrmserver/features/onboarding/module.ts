import type { Module } from '@/hrmserver/platform/module';
import { MANAGE_INTERNS } from '@/lib/contract/interns';
import { MANAGE_ENTRIES } from '@/lib/contract/onboarding';
import { entryActions } from './audit-actions';
import { addDemoHires } from './demo';
import { ENTRY_FILE, mayReadEntry } from './entries';
import { convertInterns } from './interns/convert';
import { internRoutes } from './interns/routes';
import { ownRoutes } from './own-routes';
import { purgeEntries } from './purge';
import { entryRoutes } from './routes';

export const onboardingModule: Module = {
  routes: [...ownRoutes, ...entryRoutes, ...internRoutes],
  menus: [
    {
      key: 'organization.entries',
      parent: 'organization',
      title: { zh: '入职办理', en: 'New hires' },
      path: 'entries',
      component: 'organization/entries',
      icon: 'form',
      sort: 32,
      permission: MANAGE_ENTRIES,
      roles: ['hr'],
    },
    {
      key: 'organization.interns',
      parent: 'organization',
      title: { zh: '实习生', en: 'Interns' },
      path: 'trainee/editDays',
      component: 'organization/trainee/editDays',
      icon: 'calendar',
      sort: 37,
      permission: MANAGE_INTERNS,
      roles: ['hr'],
    },
  ],
  auditActions: Object.values(entryActions),
  jobs: [purgeEntries, convertInterns],
  demo: addDemoHires,
  hooks: { mayReadFileOf: { [ENTRY_FILE]: mayReadEntry } },
};
