export { changeAccounts } from './accounts';
export { findShortPaid, findUntaken, payOutLeave } from './for-payroll';
