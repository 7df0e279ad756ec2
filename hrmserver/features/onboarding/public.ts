export { findEntryStates } from './entries';
export { inviteToJoin, requireMayRedirect, withdrawEntry } from './invite';
export { findPaidDays } from './interns/find';
