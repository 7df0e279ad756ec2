import type { Text } from '@/lib/common/locale';
import { day } from '@/lib/contract/fields';
import { DAY } from '../clock';

/** A cell's value, or why it has none. */
export type Reading<Value> = { value: Value } | { fault: Text };

export const ROUNDED: Text = {
  zh: '号码已被 Excel 当作数字四舍五入，末几位已丢失。请把该列设为“文本”后重新输入',
  en: 'Excel has rounded this number and its last digits are lost; format the column as Text and type it again',
};

/** As in `1.10101E+17`. A workbook's numeric cell of over 15 digits is read in that form too. */
export function isRounded(text: string): boolean {
  return /^\d(?:[.,]\d+E\+?|E\+)\d{2}$/i.test(text);
}

const EXCEL_DAY_ZERO = Date.UTC(1899, 11, 30);
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME = /[ t]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m|z|[+-]\d\d:?\d\d)?$/;

function dayOf(year = '', month: string | number = '', date = ''): string {
  return [year, String(month).padStart(2, '0'), date.padStart(2, '0')].join('-');
}

/** Every day that the text could mean. */
function meaningsOf(text: string): string[] {
  // Four digits are a year rather than a serial number, which would be before 1927.
  if (/^\d{5}(\.\d+)?$/.test(text)) {
    return [new Date(EXCEL_DAY_ZERO + Math.floor(Number(text)) * DAY).toJSON().slice(0, 10)];
  }
  const yearFirst =
    /^(\d{4})(\d\d)(\d\d)$/.exec(text) ??
    /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号.]?$/.exec(text);
  if (yearFirst) return [dayOf(yearFirst[1], yearFirst[2], yearFirst[3])];

  const [, one, other, year] = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text) ?? [];
  if (year) return [dayOf(year, one, other), dayOf(year, other, one)];

  const worded =
    /^(?<date>\d\d?)[- ](?<month>[a-z]{3,9})\.?[-, ]+(?<year>\d{4})$/.exec(text)?.groups ??
    /^(?<month>[a-z]{3,9})\.? (?<date>\d\d?),? (?<year>\d{4})$/.exec(text)?.groups;
  const month = MONTHS.indexOf(worded?.month?.slice(0, 3) ?? '') + 1;
  return worded ? [dayOf(worded.year, month, worded.date)] : [];
}

/** A day as `yyyy-MM-dd`. One that could be read two ways is never guessed. */
export function readDay(cell: string): Reading<string> {
  const text = cell.normalize('NFKC').toLowerCase().replace(TIME, '').trim();
  const [value, other] = new Set(meaningsOf(text).filter((one) => day.safeParse(one).success));
  if (value && !other) return { value };
  if (value) {
    const zh = `“${cell}”可能是 ${value} 或 ${other}，请按 年-月-日 填写`;
    return { fault: { zh, en: `“${cell}” could be ${value} or ${other}; write the year first` } };
  }
  const shown = cell.slice(0, 40);
  return {
    fault: {
      zh: `“${shown}”不是有效日期，请写成 2020-09-14`,
      en: `“${shown}” is not a date; write it as 2020-09-14`,
    },
  };
}

/** A month as `yyyy-MM`. Excel turns one that is typed into its first day. */
export function readMonth(cell: string): Reading<string> {
  const [, year, month] = /^(\d{4}) ?[-/.年]? ?(\d\d?) ?月?$/.exec(cell.normalize('NFKC')) ?? [];
  // As a number, 2026.1 may have been October.
  const isPlain = !/^\d{5}$|^\d{4}\.1$/.test(cell);
  const reading = readDay(year && isPlain ? `${year}-${month}-1` : cell);
  if ('value' in reading) return { value: reading.value.slice(0, 7) };
  const shown = cell.slice(0, 40);
  const zh = `“${shown}”不是有效月份，请写成 2020-09`;
  return { fault: { zh, en: `“${shown}” is not a month; write it as 2020-09` } };
}

/** Nothing if it is neither. */
export function readYesNo(cell: string): boolean | undefined {
  if (/^(是|y|yes|true|√|✓)$/i.test(cell)) return true;
  return /^(否|n|no|false|×)$/i.test(cell) ? false : undefined;
}
