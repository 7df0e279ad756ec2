export { findInternshipEnds, findProbationEnds } from './find';
export { draftContract } from './from-offer';
