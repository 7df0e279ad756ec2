import { unpack, type OfficeFault } from './office-zip';
import { walkXml } from './walk-xml';
import { isCellText, readWorkbook, type Workbook } from './workbook';

const [MOST_ROWS, MOST_COLUMNS] = [1000, 50];

export interface Cell {
  text: string;
  isNumber?: boolean;
  rowSpan?: number;
  colSpan?: number;
}

export interface Sheet {
  name: string;
  /** Null where a merged cell covers it. */
  rows: (Cell | null)[][];
  isCutShort: boolean;
}

/** Both count from 0. */
type Place = [row: number, column: number];

interface StoredCell {
  place: Place;
  type: string;
  style: number;
  value: string;
}

function placeOf(address: string): Place {
  const [, letters = 'A', digits = 1] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return [Number(digits) - 1, column - 1];
}

function cellOf({ type, style, value }: StoredCell, book: Workbook): Cell {
  if (type === 'n') return { text: book.show(Number(value), style), isNumber: true };
  if (type === 'b') return { text: value === '1' ? 'TRUE' : 'FALSE' };
  const text = type === 's' ? (book.strings[Number(value)] ?? '') : value;
  // How a character that XML cannot hold is written.
  return {
    text: text.replace(/_x([0-9A-F]{4})_/g, (_all, hex: string) =>
      String.fromCharCode(parseInt(hex, 16)),
    ),
  };
}

function merge(rows: Sheet['rows'], range: string): void {
  const [from = '', to = from] = range.split(':');
  const [[top, left], [bottom, right]] = [placeOf(from), placeOf(to)];
  const first = rows[top]?.[left];
  if (!first || bottom < top || right < left) return;
  const covered = rows.slice(top, bottom + 1);
  const colSpan = covered[0]?.slice(left, right + 1).length;
  for (const row of covered) row.fill(null, left, right + 1);
  covered[0]?.splice(left, 1, { ...first, rowSpan: covered.length, colSpan });
}

function readSheet({ name, xml }: Workbook['sheets'][number], book: Workbook): Sheet {
  const stored: StoredCell[] = [];
  const merges: string[] = [];
  let cell: StoredCell = { place: [-1, -1], type: 'n', style: 0, value: '' };
  let isCutShort = false;
  walkXml(xml, {
    // A row or a cell without an address follows the one before it.
    element(element, { r, t = 'n', s = 0, ref }) {
      const [row, column] = cell.place;
      if (element === 'row') cell = { ...cell, place: [r ? Number(r) - 1 : row + 1, -1] };
      if (element === 'c')
        cell = { place: r ? placeOf(r) : [row, column + 1], type: t, style: Number(s), value: '' };
      if (element === 'mergeCell' && ref) merges.push(ref);
    },
    text(text, open) {
      if (open.at(-1) !== 'v' && !isCellText(open)) return;
      if (cell.place[0] >= MOST_ROWS || cell.place[1] >= MOST_COLUMNS) isCutShort = true;
      else if (!cell.value) stored.push(cell);
      cell.value += text;
    },
  });

  const [height, width] = ([0, 1] as const).map((axis) =>
    stored.reduce((most, { place }) => Math.max(most, place[axis] + 1), 0),
  );
  const rows: Sheet['rows'] = Array.from({ length: height ?? 0 }, () =>
    Array.from({ length: width ?? 0 }, () => ({ text: '' })),
  );
  for (const one of stored) rows[one.place[0]]?.splice(one.place[1], 1, cellOf(one, book));
  for (const range of merges) merge(rows, range);
  return { name, rows, isCutShort };
}

export function readSheets(bytes: Uint8Array): Sheet[] | OfficeFault {
  const parts = unpack(bytes);
  if (typeof parts === 'string') return parts;
  const book = readWorkbook(parts);
  return book.sheets.length > 0 ? book.sheets.map((sheet) => readSheet(sheet, book)) : 'broken';
}
