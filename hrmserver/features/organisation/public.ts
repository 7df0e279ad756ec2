export { departmentHeads, pastEmployments, posts, staffRecords } from './tables';
export {
  birthdayKey,
  findEmployees,
  hasBirthdayIn,
  isOnStaff,
  type Employee,
} from './staff/employees';
export { findCeoId, findManagerIds } from './reporting-lines';
