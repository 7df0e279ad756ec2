export { festivalsOf, lunarDateOf } from './rules/festivals';
export {
  findLikelyWorkdays,
  findMissingYear,
  findSpecialDays,
  findWorkdays,
} from './work-calendar';
