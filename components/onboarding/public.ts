export { NO_TERMS, TermsFacts, TermsFields, termsForm } from './terms';
