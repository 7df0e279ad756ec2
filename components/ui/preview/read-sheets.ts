import readExcelFile from 'read-excel-file/universal';
import { repack, type OfficeFault } from './office-zip';

const [MOST_ROWS, MOST_COLUMNS] = [1000, 50];

export interface Sheet {
  name: string;
  rows: string[][];
  isCutShort: boolean;
}

function textOf(value: unknown): string {
  // Excel keeps 15 digits, and what lies beyond them is noise.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  if (!(value instanceof Date)) return String(value ?? '');
  const time = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? '';
  return time
    .slice(0, 19)
    .replace('T', ' ')
    .replace(/ 00:00:00$|^1899-12-3\d /, '');
}

export async function readSheets(bytes: Uint8Array): Promise<Sheet[] | OfficeFault> {
  const packed = repack(bytes);
  if (typeof packed === 'string') return packed;
  const sheets = await readExcelFile(packed.buffer).catch(() => []);
  if (sheets.length === 0) return 'broken';
  return sheets.map(({ sheet: name, data }) => ({
    name,
    rows: data.slice(0, MOST_ROWS).map((row) => row.slice(0, MOST_COLUMNS).map(textOf)),
    isCutShort: data.length > MOST_ROWS || (data[0]?.length ?? 0) > MOST_COLUMNS,
  }));
}
