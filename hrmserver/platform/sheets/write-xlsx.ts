import { setImmediate as nextTurn } from 'node:timers/promises';
import { Zip, ZipDeflate } from 'fflate';

export interface Worksheet {
  name: string;
  /** With `isAmount`, a cell that holds a plain decimal is a number, which Excel can add up. */
  columns: { title: string; width: number; isAmount?: boolean }[];
  batches: Iterable<string[][]> | AsyncIterable<string[][]>;
}

const LONGEST_CELL = 32_767;
const LONGEST_SHEET_NAME = 31;
const ROWS_AT_A_TIME = 200;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Number format 49 is Excel's "Text". Columns have it too, so what is typed there stays text. */
const [TEXT, HEADING, AMOUNT] = [1, 2, 3];
const STYLES = `<styleSheet xmlns="${MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="4" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/** What XML cannot hold is written `_xHHHH_`, and so is the start of text that looks like that. */
function escape(text: string): string {
  const hex = (character: string): string => character.charCodeAt(0).toString(16).toUpperCase();
  return text
    .replace(/_(?=x[\da-f]{4}_)|[^\t\n -\uFFFD]/gi, (one) => `_x${hex(one).padStart(4, '0')}_`)
    .replace(/[&<>"]/g, (one) => `&#${one.charCodeAt(0)};`);
}

export function columnLetters(at: number): string {
  const last = String.fromCharCode(65 + (at % 26));
  return at < 26 ? last : columnLetters(Math.floor(at / 26) - 1) + last;
}

function rowXml(
  cells: string[],
  number: number,
  style: number,
  columns: Worksheet['columns'] = [],
): string {
  const written = cells.map((text, at) => {
    if (text === '') return '';
    if (columns[at]?.isAmount && /^-?\d{1,12}\.\d\d$/.test(text))
      return `<c r="${columnLetters(at)}${number}" s="${AMOUNT}"><v>${text}</v></c>`;
    const content = `<is><t xml:space="preserve">${escape(text.slice(0, LONGEST_CELL))}</t></is>`;
    return `<c r="${columnLetters(at)}${number}" s="${style}" t="inlineStr">${content}</c>`;
  });
  return `<row r="${number}">${written.join('')}</row>`;
}

async function* sheetXml({ columns, batches }: Worksheet): AsyncGenerator<string> {
  const widths = columns.map(
    ({ width }, at) =>
      `<col min="${at + 1}" max="${at + 1}" width="${width}" style="${TEXT}" customWidth="1"/>`,
  );
  const titles = columns.map(({ title }) => title);
  yield `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join('')}</cols><sheetData>${rowXml(titles, 1, HEADING)}`;
  let number = 1;
  for await (const rows of batches) {
    for (let from = 0; from < rows.length; from += ROWS_AT_A_TIME) {
      const some = rows.slice(from, from + ROWS_AT_A_TIME);
      yield some.map((cells) => rowXml(cells, ++number, TEXT, columns)).join('');
      await nextTurn();
    }
  }
  yield '</sheetData></worksheet>';
}

function relationsXml(targets: [type: string, path: string][]): string {
  const relations = targets.map(
    ([type, path], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${relations.join('')}</Relationships>`;
}

function partsOf(sheets: Worksheet[]): [string, Iterable<string> | AsyncIterable<string>][] {
  const pathOf = (at: number): string => `worksheets/sheet${at + 1}.xml`;
  const typed = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}" ContentType="${TYPES}.${type}+xml"/>`;
  const types = `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${typed('workbook.xml', 'sheet.main')}${typed('styles.xml', 'styles')}
${sheets.map((_, at) => typed(pathOf(at), 'worksheet')).join('')}</Types>`;
  const listed = sheets.map(({ name }, at) => {
    const allowed = name.replace(/[\\/?*[\]:']/g, ' ').slice(0, LONGEST_SHEET_NAME);
    return `<sheet name="${escape(allowed)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`;
  });
  const workbook = `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">
<bookViews><workbookView/></bookViews><sheets>${listed.join('')}</sheets></workbook>`;
  const related = sheets.map((_, at): [string, string] => ['worksheet', pathOf(at)]);
  return [
    ['[Content_Types].xml', [types]],
    ['_rels/.rels', [relationsXml([['officeDocument', 'xl/workbook.xml']])]],
    ['xl/workbook.xml', [workbook]],
    ['xl/_rels/workbook.xml.rels', [relationsXml([...related, ['styles', 'styles.xml']])]],
    ['xl/styles.xml', [STYLES]],
    ...sheets.map((sheet, at): [string, AsyncIterable<string>] => [
      `xl/${pathOf(at)}`,
      sheetXml(sheet),
    ]),
  ];
}

/**
 * An .xlsx, made as it is read, so that only one batch is ever in memory. The
 * spreadsheet libraries that are kept up want every row at once.
 */
export async function* writeXlsx(sheets: Worksheet[]): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    if (bytes.length > 0) ready.push(bytes);
  });
  for (const [path, pieces] of partsOf(sheets)) {
    const part = new ZipDeflate(path, { level: 3 });
    zip.add(part);
    part.push(Buffer.from(PROLOGUE));
    for await (const piece of pieces) {
      part.push(Buffer.from(piece));
      yield* ready.splice(0);
    }
    part.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
