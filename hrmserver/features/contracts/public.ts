export { findInternshipEnds, findProbationEnds } from './find';
export { draftContract } from './from-offer';
export { findAgreedWages } from './agreed-wages';
