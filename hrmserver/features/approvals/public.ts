export { findKindId, installKind, type BuiltInKind } from './kinds';
export { submit } from './submit';
export { numberOf } from './case';
export { requests } from './tables';
export { demoCaller, demoDecision } from './demo';
