export { NO_TERMS, TermsFields, termsForm } from './terms';
export { TermsFacts } from './terms-facts';
