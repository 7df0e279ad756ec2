export { draftContract } from './from-offer';
