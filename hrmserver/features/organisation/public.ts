export {
  departmentHeads,
  legalEntities,
  pastEmployments,
  posts,
  ranks,
  staffRecords,
} from './tables';
export {
  birthdayKey,
  findEmployees,
  hasBirthdayIn,
  isOnStaff,
  type Employee,
} from './staff/employees';
export { findCeoId, findManagerIds } from './reporting-lines';
