export { TermsFields, termsForm } from './terms';
export { TermsFacts } from './terms-facts';
