export { festivalsOf, lunarDateOf } from './rules/festivals';
export { findLikelyWorkdays, findMissingYear, findWorkdays } from './work-calendar';
