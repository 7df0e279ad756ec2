/**
 * A process that reads one workbook and ends, so that no file can stall the server or exhaust its
 * memory. It is plain JavaScript because it runs as it is, from a checkout and from the package.
 */
import { buffer } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/universal';
import yauzl from 'yauzl';

/** @typedef {typeof import('./limits').LIMITS} Limits */
/** @typedef {import('./limits').Grid} Grid */

class OverLimit extends Error {}

/**
 * yauzl stops at the size that an entry declares, so their sum bounds the work.
 * @param {string} path
 * @param {Limits} limits
 */
async function unpack(path, limits) {
  const zip = await yauzl.openPromise(path);
  if (zip.entryCount > limits.zipEntries) throw new OverLimit('unpacked');
  /** @type {Map<string, string>} */
  const parts = new Map();
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/\.(xml|rels)$/.test(entry.fileName)) continue;
    size += entry.uncompressedSize;
    if (size > limits.unpackedBytes) throw new OverLimit('unpacked');
    parts.set(entry.fileName, String(await buffer(await zip.openReadStreamPromise(entry))));
  }
  return parts;
}

/** @type {(xml: string | undefined, name: string) => string[]} */
const tagsIn = (xml, name) => xml?.match(new RegExp(`<(?:\\w+:)?${name}\\s[^<>]*>`, 'g')) ?? [];

/** @type {(tag: string | undefined, name: string) => string} */
const attribute = (tag, name) => tag?.match(`[\\s:]${name}=["']([^"']*)`)?.[1] ?? '';

/** @type {(letters: string) => number} */
const columnAt = (letters) =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/**
 * For each cell style, the digits that its format pads to: `00000` shows 123 as 00123.
 * @param {string} styles
 */
function paddingsOf(styles = '') {
  const formats = new Map(
    tagsIn(styles, 'numFmt').map((tag) => [
      attribute(tag, 'numFmtId'),
      attribute(tag, 'formatCode'),
    ]),
  );
  return tagsIn(styles.split(/<\/?(?:\w+:)?cellXfs/)[1], 'xf').map(
    (tag) => /^0{2,30}$/.exec(formats.get(attribute(tag, 'numFmtId')) ?? '')?.[0].length ?? 0,
  );
}

/**
 * The library would drop that padding, and read an error such as #N/A as an empty cell.
 * @param {string} sheet
 * @param {number[]} paddings
 */
function asShown(sheet, paddings) {
  return sheet
    .replace(/(<c\s[^<>]*)t="e"/g, '$1t="str"')
    .replace(/(<c\s[^<>]*>)<v>(\d{1,15})<\/v>/g, (cell, tag, digits) => {
      const padding = paddings[Number(attribute(tag, 's'))];
      const isNumber = ['', 'n'].includes(attribute(tag, 't'));
      return padding && isNumber ? `${tag}<v>${digits.padStart(padding, '0')}</v>` : cell;
    });
}

/**
 * Excel keeps 15 digits: beyond them a fraction is noise, and a whole number has lost its end, which
 * the exponent tells the reader.
 * @param {string} stored
 */
function numberText(stored) {
  if (/^\d{1,15}$/.test(stored)) return stored;
  const value = Number(Number(stored).toPrecision(15));
  return Math.abs(value) >= 1e15 ? value.toExponential().toUpperCase() : String(value);
}

/** @param {unknown} value */
function cellText(value) {
  if (!(value instanceof Date)) return String(value ?? '').trim();
  const time = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? '#VALUE!';
  return time.slice(0, 19).replace('T', ' ').replace(' 00:00:00', '');
}

/**
 * A cell that is merged downwards, as a department often is, holds for each of its rows.
 * @param {unknown[][]} rows
 * @param {string | undefined} sheet
 */
function fillMerged(rows, sheet) {
  for (const tag of tagsIn(sheet, 'mergeCell')) {
    const [, letters = '', top, bottom] =
      /^([A-Z]+)(\d+):\1(\d+)$/.exec(attribute(tag, 'ref')) ?? [];
    const at = columnAt(letters);
    const value = rows[Number(top) - 1]?.[at];
    if (value == null) continue;
    for (const row of rows.slice(Number(top), Number(bottom))) row[at] = value;
  }
}

/**
 * The library makes a cell for every place up to the last row and column that have a value.
 * @param {string} sheet
 * @param {Limits} limits
 */
function checkExtent(sheet, limits) {
  let [columns, rows] = [0, 0];
  for (const [, letters = '', row] of sheet.matchAll(/<c r="([A-Z]+)(\d+)"[^<>]*(?<!\/)><[^/]/g))
    [columns, rows] = [Math.max(columns, columnAt(letters) + 1), Math.max(rows, Number(row))];
  if (columns > limits.columns && columns * rows > limits.characters)
    throw new OverLimit('columns');
}

/**
 * @param {string} path
 * @param {Limits} limits
 * @returns {Promise<Grid[]>} The sheets that are not hidden.
 */
async function readWorkbook(path, limits) {
  const parts = await unpack(path, limits);
  for (const [name, xml] of parts) if (name.includes('worksheets/')) checkExtent(xml, limits);
  const paddings = paddingsOf(parts.get('xl/styles.xml'));
  const files = [...parts].map(([name, xml]) => [
    name,
    Buffer.from(name.includes('worksheets/') ? asShown(xml, paddings) : xml),
  ]);
  const packed = zipSync(Object.fromEntries(files), { level: 0 });
  const sheets = await readExcelFile(packed.buffer, { parseNumber: numberText });

  const listed = tagsIn(parts.get('xl/workbook.xml'), 'sheet');
  const relations = tagsIn(parts.get('xl/_rels/workbook.xml.rels'), 'Relationship');
  const tags = listed.flatMap((tag) => {
    const relation = relations.find((one) => attribute(one, 'Id') === attribute(tag, 'id'));
    const path = attribute(relation, 'Target').replace(/^(\/xl\/)?/, 'xl/');
    return attribute(relation, 'Type').endsWith('/worksheet') ? [{ tag, path }] : [];
  });
  let characters = 0;
  return sheets.flatMap(({ sheet: name, data }, at) => {
    if (/hidden/i.test(attribute(tags[at]?.tag, 'state'))) return [];
    if ((data[0]?.length ?? 0) > limits.columns) throw new OverLimit('columns');
    fillMerged(data, parts.get(tags[at]?.path ?? ''));
    const rows = data.flatMap((row, index) => {
      const cells = row.map(cellText);
      if (!cells.some(Boolean)) return [];
      // What is sent to the server holds a copy of a text for each cell, and a blank takes room too.
      for (const cell of cells) characters += cell.length || 1;
      if (characters > limits.characters) throw new OverLimit('characters');
      return [{ number: index + 1, cells }];
    });
    if (rows.length > limits.rows) throw new OverLimit('rows');
    return [{ name, rows }];
  });
}

const [path = '', limits = ''] = process.argv.slice(2);
const outcome = await readWorkbook(path, JSON.parse(limits)).then(
  (grids) => ({ grids }),
  (error) => (error instanceof OverLimit ? { limit: error.message } : {}),
);
process.send?.(outcome);
