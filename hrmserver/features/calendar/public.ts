export { festivalsOf, lunarDateOf } from './rules/festivals';
export { findMissingYear, findWorkdays } from './work-calendar';
