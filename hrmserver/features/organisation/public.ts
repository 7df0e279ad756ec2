export { departmentHeads } from './tables';
export {
  birthdayKey,
  findEmployees,
  hasBirthdayIn,
  isOnStaff,
  type Employee,
} from './staff/employees';
