export {
  awaitSeal,
  findSealChoices,
  findSealName,
  mayStamp,
  recordStamp,
  stampFor,
  voidStamp,
  type SealChoice,
} from './for-areas';
export { hashOf } from './documents';
export { findActive } from './find-seals';
export { isInLogOf } from './policy';
