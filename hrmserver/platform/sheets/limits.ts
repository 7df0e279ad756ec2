import { MB } from '@/lib/common/file-size';
import type { Text } from '@/lib/common/locale';
import { MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from '@/lib/contract/imports';
import { badValue, tooLarge, type Refusal } from '../refusal';

export const LIMITS = {
  unpackedBytes: 200 * MB,
  zipEntries: 1000,
  /** Of a sheet, with its title and headings. Blank rows don't count. */
  rows: MAX_IMPORT_ROWS + 50,
  columns: 200,
  /** Of all cells together. A shared or merged text counts each time that it shows. */
  characters: 30_000_000,
  seconds: 60,
  heapMegabytes: 1024,
};

/** The rows that are not blank, each with the number that Excel shows beside it. */
export interface Grid {
  /** '' for a CSV. */
  name: string;
  rows: { number: number; cells: string[] }[];
}

const TOO_LARGE = {
  bytes: {
    zh: `导入文件不能超过 ${MAX_IMPORT_BYTES / MB} MB`,
    en: `An import file can't be larger than ${MAX_IMPORT_BYTES / MB} MB`,
  },
  unpacked: {
    zh: `文件解压后超过 ${LIMITS.unpackedBytes / MB} MB 或 ${LIMITS.zipEntries} 个部件，请只保留要导入的工作表`,
    en: `The file unpacks to over ${LIMITS.unpackedBytes / MB} MB or ${LIMITS.zipEntries} parts; keep only the sheet to import`,
  },
  rows: {
    zh: `一次最多导入 ${MAX_IMPORT_ROWS} 行，请拆分文件`,
    en: `An import holds at most ${MAX_IMPORT_ROWS} rows; split the file`,
  },
  columns: {
    zh: `表格不能超过 ${LIMITS.columns} 列`,
    en: `A sheet can't have more than ${LIMITS.columns} columns`,
  },
  characters: {
    zh: `所有单元格合计不能超过 ${LIMITS.characters} 个字符，请拆分文件`,
    en: `The cells can't hold more than ${LIMITS.characters} characters in all; split the file`,
  },
  effort: {
    zh: '文件过于复杂，无法读取。请把要导入的数据复制到新文件中',
    en: 'The file takes too much time or memory to read; copy the rows into a new one',
  },
} satisfies Record<string, Text>;

export type Limit = keyof typeof TOO_LARGE;

export function overLimit(limit: Limit): Refusal {
  return tooLarge(TOO_LARGE[limit]);
}

export function badFile(text: Text): Refusal {
  return badValue('file', text);
}
