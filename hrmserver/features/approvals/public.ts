export { findKindId, installKind, type BuiltInKind } from './kinds';
export { submit } from './submit';
