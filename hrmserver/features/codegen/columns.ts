import type * as z from 'zod';
import type { columnKind, columnSettings } from '@/lib/contract/codegen';

/** A column as the database describes it. */
export interface StoredColumn {
  name: string;
  sqlType: string;
  isNullable: boolean;
  isComputed: boolean;
  isKey: boolean;
  defaultSql: string;
  comment: string;
}

export type Kind = z.output<typeof columnKind>;
export type Settings = z.output<typeof columnSettings>;

export interface Column extends StoredColumn, Settings {
  kind: Kind;
  /** Its name in code. */
  field: string;
  isNeeded: boolean;
}

const KINDS: [RegExp, Kind][] = [
  [/^(text|character varying(\(\d+\))?)$/, 'text'],
  [/^(smallint|integer|bigint)$/, 'integer'],
  [/^numeric(\(\d+,\d+\))?$/, 'decimal'],
  [/^boolean$/, 'boolean'],
  [/^date$/, 'date'],
  [/^timestamp(\(\d\))? with(out)? time zone$/, 'time'],
];

const TYPED_KINDS: Kind[] = ['text', 'integer', 'decimal', 'boolean', 'date'];

/** The list's own request has fields of these names. */
const LIST_PARAMETERS = ['page', 'limit', 'sort', 'order', 'keyword'];

export function camelCase(name: string): string {
  return name.replace(/[-_]+(.?)/g, (_, letter: string) => letter.toUpperCase());
}

export function sentenceCase(name: string): string {
  return name.replace(/[-_]+/g, ' ').replace(/^./, (letter) => letter.toUpperCase());
}

function kindOf(
  { name, sqlType, isKey, isComputed, isNullable }: StoredColumn,
  isFieldFree: boolean,
): Kind {
  if (isKey) return 'key';
  if (isComputed || !isFieldFree || !/^[a-z][a-z\d_]*$/.test(name)) return 'other';
  if (name === 'version' && sqlType === 'integer' && !isNullable) return 'version';
  return KINDS.find(([pattern]) => pattern.test(sqlType))?.[1] ?? 'other';
}

/** The settings, less what this column can't have and plus what it must. */
function withSettings(column: Column, settings: Settings): Column {
  const { kind, isNeeded, isNullable, field } = column;
  const inForm = TYPED_KINDS.includes(kind) && (isNeeded || settings.inForm);
  const dictType = kind === 'text' ? settings.dictType : '';
  const hasNoBlank = isNeeded || (!isNullable && kind !== 'text');
  return {
    ...column,
    ...settings,
    inForm,
    dictType,
    inList: settings.inList && (TYPED_KINDS.includes(kind) || kind === 'time'),
    inQuery: settings.inQuery && kind === 'text' && !(dictType && LIST_PARAMETERS.includes(field)),
    isRequired: inForm && kind !== 'boolean' && (hasNoBlank || settings.isRequired),
  };
}

/** Columns that are already `known` keep their settings and their order. */
export function describeColumns(stored: StoredColumn[], known: Settings[] = []): Column[] {
  const fields = new Set(['id']);
  const columns = stored.map((one) => {
    const field = one.isKey ? 'id' : camelCase(one.name);
    const kind = kindOf(one, !fields.has(field));
    fields.add(field);
    const isNeeded = !one.isNullable && !one.defaultSql && !one.isKey;
    const labelEn = sentenceCase(one.name).slice(0, 60);
    const usual = {
      name: one.name,
      labelZh: one.comment.trim().slice(0, 60) || labelEn,
      labelEn,
      inList: true,
      inForm: true,
      inQuery: true,
      isRequired: false,
      dictType: '',
    };
    const column = { ...one, ...usual, kind, field, isNeeded };
    return withSettings(column, settingsOf(known.find(({ name }) => name === one.name) ?? usual));
  });
  const placeOf = ({ name }: Column): number =>
    known.findIndex((one) => one.name === name) + 1 || Infinity;
  return columns.sort((a, b) => placeOf(a) - placeOf(b) || 0);
}

function settingsOf({
  name,
  labelZh,
  labelEn,
  inList,
  inForm,
  inQuery,
  isRequired,
  dictType,
}: Settings): Settings {
  return { name, labelZh, labelEn, inList, inForm, inQuery, isRequired, dictType };
}
