export { findMissingYear, findWorkdays } from './work-calendar';
