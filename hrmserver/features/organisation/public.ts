export { checkLeaving, mayRecordLeaving, storeLeaving, withdrawLeaving } from './leaving/record';
export { changeJob, planJobChange, type JobChange } from './staff/change-job';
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
  leftBefore,
  type Employee,
} from './staff/employees';
export { findCeoId, findManagerIds } from './reporting-lines';
export { enrol, findByIdNumber } from './enrol';
export { checkTerms, jobOf, nameTerms, termsFrom } from './job-terms';
export { lockForDeparture } from './leaving/depart';
export { explainTaken } from './staff/check-values';
export { lockPerson, mayMove, MOVES_PAY } from './staff/policy';
export { withChanges } from './staff/rules';
export { refuseFaults, storeChange } from './staff/store-change';
export { NO_VALUES } from './staff/values';
export { findEntityMoves, movedFrom } from './staff/entity-moves';
