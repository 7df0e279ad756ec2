import type { DictionaryEntry } from '@/hrmserver/platform/dictionaries/values';
import { isRounded, readDay, ROUNDED, type Reading } from '@/hrmserver/platform/sheets/cells';
import { maskNumber, passesLuhn, plainNumber, readResidentId } from '@/lib/common/personal-numbers';
import { describeIssue } from '@/lib/contract/describe-issue';
import { staffFields } from '@/lib/contract/staff-fields';
import type { StaffValues } from '../staff/values';
import { isCoded, type Field } from './columns';
import type { Codes } from './company';

const SHORT_SEXES: Record<string, string> = { m: 'male', f: 'female' };

/** Only by label: the code for "male" is 0 here and 1 in the national standard. */
function readCode(cell: string, entries: DictionaryEntry[], stored: string): Reading<string> {
  const lower = cell.toLowerCase();
  const words = [lower, SHORT_SEXES[lower], cell === '身份证' && '居民身份证'];
  const entry = entries.find(({ label, labelEn }) =>
    [label, labelEn].some((name) => words.includes(name.toLowerCase())),
  );
  if (entry) return { value: entry.value };
  // An export has no label for a code that has since been disabled.
  if (cell === stored) return { value: stored };
  return {
    fault: {
      zh: `应为以下之一：${entries.map(({ label }) => label).join('、')}`,
      en: `Must be one of: ${entries.map(({ label, labelEn }) => labelEn || label).join(', ')}`,
    },
  };
}

/** Excel turns the digits after the fifteenth into zeros, and the check digit then fails. */
function hasLostDigits(field: Field, cell: string): boolean {
  const digits = plainNumber(cell).replace(/\.0+$/, '');
  if (field === 'idNumber') return /^\d{15}000$/.test(digits) && !readResidentId(digits);
  return /^\d{15}0{3,4}$/.test(digits) && !passesLuhn(digits);
}

/** Reads a cell that holds a value itself, by the rule of the same field on screen. */
export function readValue(
  field: Field,
  cell: string,
  before: StaffValues,
  codes: Codes,
): Reading<unknown> {
  if (isCoded(field)) return readCode(cell, codes[field], before[field]);
  if (field.endsWith('Date')) return readDay(cell);
  if (isRounded(cell)) return { fault: ROUNDED };
  if (field === 'idNumber' || field === 'bankAccount') {
    if (cell === maskNumber(before[field]) || cell === before[field])
      return { value: before[field] };
    if (hasLostDigits(field, cell)) return { fault: ROUNDED };
    if (cell.includes('*')) {
      const zh = '号码已打码，且与现有档案不符；请填写完整号码或留空';
      const en =
        'The number is masked and is not the one on record; give it in full or leave it empty';
      return { fault: { zh, en } };
    }
  }
  const isTyped = ['loginName', 'email', 'personalEmail', 'lunarMonth', 'lunarDay'].includes(field);
  const oneLine = cell.replace(/[\t\r\n\u00a0]+/g, ' ');
  const tidy = isTyped ? oneLine.normalize('NFKC') : oneLine;
  const text = cell === before[field] ? cell : tidy;
  // Programs that hold a column as floats write a mobile as 13800138000.0.
  const given = field === 'mobile' ? text.replace(/\.0+$/, '') : text;
  const { data, error } = staffFields.shape[field].safeParse(given, { reportInput: true });
  const issue = error?.issues[0];
  if (!issue) return { value: data };
  return { fault: { zh: describeIssue(issue, 'zh'), en: describeIssue(issue, 'en') } };
}
