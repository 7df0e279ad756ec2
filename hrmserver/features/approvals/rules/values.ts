import { decimalOf, readDecimal, scaled, withThousands } from '@/lib/common/decimals';
import type { Locale, Text } from '@/lib/common/locale';
import type { FormColumn, FormField } from '@/lib/contract/approval-design';
import { isSummed, labelOf, labelOfValue } from '@/lib/contract/approval-rules';
import { VALUE_LIMITS } from '@/lib/contract/approvals';
import { day, id } from '@/lib/contract/fields';

export type Row = Record<string, string>;

/** A file field holds rows too, each with a `url`. What is empty is left out. */
export type Values = Record<string, string | Row[]>;

/** The English of a request's own values, by the key of their field or by `table.column`. */
export type ValueLabels = Record<string, Text[]>;

/** Fields that an area has in both languages, as the `values` and `labels` of a request. */
export function labelled(texts: Record<string, Text>): { values: Row; labels: ValueLabels } {
  const entries = Object.entries(texts);
  return {
    values: Object.fromEntries(entries.map(([key, { zh }]) => [key, zh])),
    labels: Object.fromEntries(entries.map(([key, text]) => [key, [text]])),
  };
}

export interface Read {
  values: Values;
  /** By the path of each value at fault, such as `values.lines.0.amount`. */
  faults: Record<string, Text>;
}

const REQUIRED = { zh: '不能为空', en: 'Is required' };
const WRONG = { zh: '格式不正确', en: 'Has the wrong form' };

function readText({ type, options }: FormColumn | FormField, text: string): string | Text {
  switch (type) {
    case 'money': {
      const amount = readDecimal(text, 2);
      const fault = {
        zh: '应为不小于 0、最多两位小数的金额',
        en: 'Must be an amount from 0, with two decimals at most',
      };
      return amount === undefined || amount < 0n ? fault : decimalOf(amount, 2);
    }
    case 'number': {
      const number = readDecimal(text);
      return number === undefined
        ? { zh: '应为最多四位小数的数字', en: 'Must be a number, with four decimals at most' }
        : decimalOf(number);
    }
    case 'date':
      return day.safeParse(text).success ? text : { zh: '应为有效日期', en: 'Must be a real date' };
    case 'choice':
      return options.includes(text)
        ? text
        : { zh: '应为所列选项之一', en: 'Must be one of the options' };
    case 'person':
      return id.safeParse(text).success ? String(Number(text)) : WRONG;
    default: {
      const most = type === 'paragraph' ? VALUE_LIMITS.paragraph : VALUE_LIMITS.text;
      return text.length <= most
        ? text
        : { zh: `不能超过 ${most} 个字符`, en: `Can have at most ${most} characters` };
    }
  }
}

const isBlank = (given: unknown): boolean =>
  given == null || (typeof given === 'string' && !given.trim());
const fieldsOf = (given: unknown): Record<string, unknown> =>
  typeof given === 'object' ? { ...given } : {};

/** What is good is kept even when the rest is not, so that a half-filled form has a route. */
export function readValues(form: FormField[], given: Record<string, unknown>): Read {
  const faults: Read['faults'] = {};
  const fail = (path: string, fault: Text): undefined => void (faults[path] = fault);

  const readOne = (
    field: FormColumn | FormField,
    value: unknown,
    path: string,
  ): string | undefined => {
    if (isBlank(value)) return field.isRequired ? fail(path, REQUIRED) : undefined;
    if (typeof value !== 'string' && typeof value !== 'number') return fail(path, WRONG);
    const read = readText(field, String(value).trim());
    return typeof read === 'string' ? read : fail(path, read);
  };

  const readRow = (
    { type, columns }: FormField,
    row: Record<string, unknown>,
    path: string,
  ): Row[] => {
    if (type === 'file') return [{ url: String(row.url) }];
    if (columns.every(({ key }) => isBlank(row[key]))) return [];
    const cells = columns.map((column) => [
      column.key,
      readOne(column, row[column.key], `${path}.${column.key}`) ?? '',
    ]);
    return [Object.fromEntries(cells) as Row];
  };

  const readList = (field: FormField, value: unknown, path: string): Row[] | undefined => {
    const most = field.type === 'file' ? VALUE_LIMITS.files : VALUE_LIMITS.rows;
    const list = isBlank(value) ? [] : value;
    if (!Array.isArray(list)) return fail(path, WRONG);
    if (list.length > most)
      return fail(path, { zh: `不能超过 ${most} 项`, en: `Can have at most ${most} items` });
    const rows = list.flatMap((row, at) => readRow(field, fieldsOf(row), `${path}.${at}`));
    if (rows.length > 0) return rows;
    return field.isRequired ? fail(path, REQUIRED) : undefined;
  };

  const values: Values = {};
  for (const field of form) {
    const read = field.type === 'file' || field.type === 'table' ? readList : readOne;
    const value = read(field, given[field.key], `values.${field.key}`);
    if (value !== undefined) values[field.key] = value;
  }
  return { values, faults };
}

export const rowsOf = (value: Values[string] | undefined): Row[] =>
  Array.isArray(value) ? value : [];

function totalOf(rows: Row[], { key, type }: FormColumn): string {
  return decimalOf(
    rows.reduce((sum, row) => sum + scaled(row[key] || '0'), 0n),
    type === 'money' ? 2 : 0,
  );
}

/** By the keys that conditions use. */
export function factValues(form: FormField[], values: Values): Map<string, string> {
  return new Map(
    form.flatMap(({ key, columns }): [string, string][] => {
      const value = values[key];
      if (!Array.isArray(value)) return value === undefined ? [] : [[key, value]];
      return columns
        .filter(isSummed)
        .map((column) => [`${key}.${column.key}`, totalOf(value, column)]);
    }),
  );
}

/** Those of the values that read otherwise in this language. */
export function translate(
  locale: Locale,
  form: FormField[],
  values: Values,
  labels: ValueLabels,
): Values {
  const read = ({ optionsEn = [] }: FormColumn | FormField, path: string, value = ''): string =>
    labelOfValue(value, [...(labels[path] ?? []), ...optionsEn])[locale];
  const translated: Values = {};
  for (const field of form) {
    const { key, type, columns } = field;
    const value = values[key];
    if (value === undefined || type === 'file') continue;
    const readRow = (row: Row): Row => ({
      ...row,
      ...Object.fromEntries(
        columns.map((one) => [one.key, read(one, `${key}.${one.key}`, row[one.key])]),
      ),
    });
    const shown = typeof value === 'string' ? read(field, key, value) : value.map(readRow);
    if (JSON.stringify(shown) !== JSON.stringify(value)) translated[key] = shown;
  }
  return translated;
}

/** A line for lists and notices, from the first few fields that are hidden from nobody. */
export function summaryOf(
  locale: Locale,
  form: FormField[],
  values: Values,
  hidden: string[],
): string {
  const parts = form.flatMap((field) => {
    const { key, type, columns } = field;
    const value = values[key];
    if (value === undefined || hidden.includes(key) || type === 'person') return [];
    if (type === 'number') return `${labelOf(field)[locale]} ${String(value)}`;
    if (typeof value === 'string')
      return type === 'money'
        ? `¥${withThousands(value)}`
        : [...value.replace(/\s+/g, ' ')].slice(0, 40).join('');
    const amount = columns.findLast((column) => column.type === 'money');
    return amount ? `¥${withThousands(totalOf(value, amount))}` : [];
  });
  return parts.slice(0, 4).join(' · ');
}
