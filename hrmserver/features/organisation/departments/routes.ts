import { handle, type Route } from '@/hrmserver/platform/http/route';
import {
  createDepartment,
  deleteDepartment,
  getOrganisation,
  updateDepartment,
} from '@/lib/contract/organisation';
import { findOrganisation } from './find-organisation';
import { addDepartment, changeDepartment, removeDepartment } from './save-department';

export const departmentRoutes: Route[] = [
  handle(getOrganisation, async (caller) => ({ list: await findOrganisation(caller) })),
  handle(createDepartment, (caller) => addDepartment(caller, caller.input)),
  handle(updateDepartment, (caller) => changeDepartment(caller, caller.input)),
  handle(deleteDepartment, (caller) => removeDepartment(caller, caller.input.id)),
];
