export { findInternshipEnds } from './find';
export { draftContract } from './from-offer';
