import { readFile } from 'node:fs/promises';
import type { Text } from '@/lib/common/locale';
import { MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from '@/lib/contract/imports';
import { decodeText } from './decode';
import { badFile, overLimit, type Grid } from './limits';
import { readCsv } from './read-csv';
import { readXlsx } from './read-xlsx';
import { columnLetters } from './write-xlsx';

export interface SheetColumn<Key extends string = string> {
  key: Key;
  title: Text;
  /** Other headings that people give it. The key is one already. */
  aliases?: string[];
  /** The file must have the column. */
  required?: boolean;
}

export interface SheetRow<Key extends string> {
  /** As Excel shows it. */
  number: number;
  /** Trimmed, and only those that are not empty. */
  cells: Partial<Record<Key, string>>;
}

/** Something to say of a row, or of one of its cells. */
export interface Remark {
  row: number;
  /** The heading as the file has it. */
  column: string;
  text: Text;
}

export interface Sheet<Key extends string> {
  headings: Partial<Record<Key, string>>;
  rows: SheetRow<Key>[];
  errors: Remark[];
  warnings: Remark[];
}

const ROWS_ABOVE_HEADINGS = 30;

/** Drops case, width, spaces, marks such as `*`, and a note in brackets. */
export function plainHeading(text: string): string {
  const plain = text.slice(0, 200).normalize('NFKC').toLowerCase();
  return plain.replace(/(?<=.)[([【][^]*[)\]】]/, '').replace(/[^\p{L}\p{N}]/gu, '');
}

/** `1.3800138000E+10` still has all its digits. */
function spellOut(text: string, first: string, rest: string, exponent: string): string {
  return rest.length === Number(exponent) ? first + rest : text;
}

/** Takes off what keeps a number text in a CSV, `="007"` or `'007`, and what can't be seen. */
function plainCell(text: string): string {
  return text
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/^="(.*)"$|^'(?=[\d+])/, '$1')
    .replace(/^(\d)\.(\d{9,14})E\+?(\d\d)$/i, spellOut)
    .normalize('NFC')
    .trim();
}

function faultInCell(text: string): Text | undefined {
  if (/^#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|#+)$/.test(text)) {
    return { zh: `单元格是公式错误 ${text}`, en: `The cell holds the formula error ${text}` };
  }
  if (/[\uFFFD\0\p{Surrogate}]/u.test(text)) {
    return {
      zh: '含有无法识别的字符，请重新输入，或将文件另存为 .xlsx',
      en: "Has a character that can't be read; type it again, or save the file as .xlsx",
    };
  }
  return undefined;
}

async function readGrids(
  { path, size }: { path: string; size: number },
  countHeadings: (cells: string[]) => number,
): Promise<Grid[]> {
  if (size > MAX_IMPORT_BYTES) throw overLimit('bytes');
  const bytes = await readFile(path);
  const magic = bytes.toString('hex', 0, 4);
  if (magic === '504b0304') return readXlsx(path);
  const text = magic === 'd0cf11e0' ? undefined : decodeText(bytes);
  // Many systems give out a web page under the name .xls.
  if (text === undefined || /^\s*<(\?xml|!doctype|html|table|meta)/i.test(text)) {
    throw badFile({
      zh: '不支持旧版 .xls 或设有密码的文件，请另存为不带密码的 .xlsx 或 CSV',
      en: "An old .xls, or a workbook with a password, can't be read; save it as a plain .xlsx or CSV",
    });
  }
  return [await readCsv(text, countHeadings)];
}

function refuseMissing(missing: SheetColumn[]): never {
  const names = (locale: keyof Text): string[] => missing.map(({ title }) => title[locale]);
  throw badFile({
    zh: `没有找到表头“${names('zh').join('”“')}”。请使用模板，保存为 .xlsx 或 CSV`,
    en: `No column is headed “${names('en').join('” or “')}”. Use the template, saved as .xlsx or CSV`,
  });
}

/** The one reader for imports: an .xlsx or a CSV, whatever its name says, as text by column. */
export async function readSheet<Key extends string>(
  file: { path: string; size: number },
  columns: readonly SheetColumn<Key>[],
): Promise<Sheet<Key>> {
  const known = new Map(
    columns.flatMap(({ key, title, aliases = [] }) =>
      [key, title.zh, title.en, ...aliases].map((name) => [plainHeading(name), key] as const),
    ),
  );
  const keysOf = (cells: string[]): (Key | undefined)[] =>
    cells.map((cell) => known.get(plainHeading(cell)));
  const countHeadings = (cells: string[]): number => new Set(keysOf(cells).filter(Boolean)).size;

  const found = (await readGrids(file, countHeadings)).map((grid) => {
    const counts = grid.rows.slice(0, ROWS_ABOVE_HEADINGS).map(({ cells }) => countHeadings(cells));
    // Headings that are merged over two rows show in both, and the data begins under the second.
    const most = Math.max(...counts);
    const first = counts.indexOf(most);
    const [head, ...body] = grid.rows.slice(counts[first + 1] === most ? first + 1 : first);
    const keys = keysOf(head?.cells ?? []);
    const missing = columns.filter(({ key, required }) => required && !keys.includes(key));
    return { name: grid.name, head, body, keys, missing };
  });
  const usable = found.filter(({ missing, body }) => missing.length === 0 && body.length > 0);
  const [chosen, ...others] = usable;
  if (!chosen?.head) {
    const [nearest] = found.sort((a, b) => a.missing.length - b.missing.length);
    if (nearest?.missing.length) refuseMissing(nearest.missing);
    throw badFile({ zh: '表头下面没有数据', en: 'There are no rows under the headings' });
  }
  if (chosen.body.length > MAX_IMPORT_ROWS) throw overLimit('rows');

  const sheet = tabulate(chosen.head, chosen.body, chosen.keys);
  for (const { name } of others) {
    const text = {
      zh: `只读取工作表“${chosen.name}”；“${name}”请另行导入`,
      en: `Only the sheet “${chosen.name}” is read; import “${name}” by itself`,
    };
    sheet.warnings.push({ row: chosen.head.number, column: '', text });
  }
  return sheet;
}

function tabulate<Key extends string>(
  head: Grid['rows'][number],
  body: Grid['rows'],
  keys: (Key | undefined)[],
): Sheet<Key> {
  const sheet: Sheet<Key> = { headings: {}, rows: [], errors: [], warnings: [] };
  const headingAt = (at: number): string => plainCell(head.cells[at] ?? '') || columnLetters(at);
  for (const [at, key] of keys.entries()) {
    const [earlier, column] = [key && sheet.headings[key], headingAt(at)];
    if (earlier) {
      throw badFile({
        zh: `“${earlier}”和“${column}”是同一项，请删除其中一列`,
        en: `The columns “${earlier}” and “${column}” are the same thing; delete one`,
      });
    }
    if (key) sheet.headings[key] = column;
    else if (body.some(({ cells }) => cells[at])) {
      const text = { zh: '此列不会导入', en: 'This column is not imported' };
      sheet.warnings.push({ row: head.number, column, text });
    }
  }
  for (const { number, cells } of body) {
    // A printed list repeats its headings on each page.
    if (keys.every((key, at) => !key || cells[at] === head.cells[at])) continue;
    const row: SheetRow<Key> = { number, cells: {} };
    for (const [at, key] of keys.entries()) {
      const text = key && plainCell(cells[at] ?? '');
      if (!text) continue;
      const fault = faultInCell(text);
      if (fault) sheet.errors.push({ row: number, column: headingAt(at), text: fault });
      row.cells[key] = text;
    }
    if (cells.length > keys.length) {
      const text = {
        zh: '此行的单元格多于表头；含分隔符的内容需加引号',
        en: 'The row has more cells than there are headings; a value with a separator in it needs quotes',
      };
      sheet.errors.push({ row: number, column: columnLetters(cells.length - 1), text });
    }
    if (Object.keys(row.cells).length > 0) sheet.rows.push(row);
  }
  return sheet;
}
