export { findEntryStates } from './entries';
export { inviteToJoin, requireMayRedirect, withdrawEntry } from './invite';
