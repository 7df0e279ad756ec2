import type { Module } from '@/hrmserver/platform/module';
import { catalogueActions, catalogueRoutes } from './catalogues';
import { addOrganisationDemo } from './demo';
import { departmentRoutes } from './departments/routes';
import { departmentActions } from './departments/save-department';
import { staffDictionaries } from './dictionaries';
import { directoryRoutes } from './directory';
import { departLeavers } from './leaving/depart';
import { teamHandOver } from './leaving/hand-over';
import { leavingRoutes } from './leaving/routes';
import { organisationMenus } from './menus';
import { reportRoutes } from './reports/routes';
import { noteAccountChange } from './staff/account-changed';
import { staffActions } from './staff/audit-actions';
import { mayReadStaffFiles, STAFF_RECORD } from './staff/policy';
import { staffRoutes } from './staff/routes';

export const organisationModule: Module = {
  routes: [
    ...departmentRoutes,
    ...catalogueRoutes,
    ...directoryRoutes,
    ...staffRoutes,
    ...leavingRoutes,
    ...reportRoutes,
  ],
  menus: organisationMenus,
  dictionaries: staffDictionaries,
  auditActions: [
    ...Object.values(staffActions),
    ...Object.values(departmentActions),
    ...catalogueActions,
  ],
  jobs: [departLeavers],
  hooks: {
    accountChanged: noteAccountChange,
    handOver: teamHandOver,
    mayReadFileOf: { [STAFF_RECORD]: mayReadStaffFiles },
  },
  demo: addOrganisationDemo,
};
