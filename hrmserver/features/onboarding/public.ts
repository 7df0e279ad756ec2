export { findEntryStates } from './entries';
export { inviteToJoin, withdrawEntry } from './invite';
