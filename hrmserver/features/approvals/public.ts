export { findKindId, installKind, type BuiltInKind } from './kinds';
export { submit } from './submit';
export { labelled } from './rules/values';
export { actOnTask } from './act';
export { findStanding, mayDecide, mayOpenRequest, notInvolved } from './policy';
export { noteOn } from './store-case';
export { numberOf } from './case';
export { requests } from './tables';
export { demoCaller, demoDecision } from './demo';
