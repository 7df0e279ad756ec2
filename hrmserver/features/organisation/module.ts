import type { Module } from '@/hrmserver/platform/module';
import { STAFF_TEMPLATE } from '@/lib/contract/staff-sheets';
import { catalogueActions, catalogueRoutes } from './catalogues';
import { addOrganisationDemo } from './demo';
import { departmentRoutes } from './departments/routes';
import { departmentActions } from './departments/save-department';
import { staffDictionaries } from './dictionaries';
import { directoryRoutes } from './directory';
import { exportActions, exportRoute } from './export/export-staff';
import { staffTemplate } from './import/columns';
import { importAction, importRoute } from './import/import-staff';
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
    importRoute,
    exportRoute,
    ...leavingRoutes,
    ...reportRoutes,
  ],
  menus: organisationMenus,
  dictionaries: staffDictionaries,
  auditActions: [
    ...Object.values(staffActions),
    ...Object.values(departmentActions),
    ...catalogueActions,
    ...Object.values(exportActions),
    importAction,
  ],
  jobs: [departLeavers],
  hooks: {
    accountChanged: noteAccountChange,
    handOver: teamHandOver,
    importTemplates: { [STAFF_TEMPLATE]: staffTemplate },
    mayReadFileOf: { [STAFF_RECORD]: mayReadStaffFiles },
  },
  demo: addOrganisationDemo,
};
