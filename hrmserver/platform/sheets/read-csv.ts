import { setImmediate as nextTurn } from 'node:timers/promises';
import { Readable } from 'node:stream';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseNow } from 'csv-parse/sync';
import { badFile, LIMITS, overLimit, type Grid } from './limits';

const SEPARATORS = [',', '\t', ';', '|', '，', '；'];
const SLICE_BYTES = 32 * 1024;

const OPTIONS: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  max_record_size: 100_000,
};

/** The one under which some early row has the most headings. */
function separatorOf(text: string, countHeadings: (cells: string[]) => number): string {
  const scores = SEPARATORS.map((delimiter) => {
    const options = { ...OPTIONS, delimiter, to: 200, skip_records_with_error: true };
    return Math.max(0, ...parseNow(text.slice(0, 20_000), options).map(countHeadings));
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',';
}

/** A slice at a time, so that other calls are served in between. */
async function* slicesOf(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let from = 0; from < bytes.length; from += SLICE_BYTES) {
    yield bytes.subarray(from, from + SLICE_BYTES);
    await nextTurn();
  }
}

export async function readCsv(
  text: string,
  countHeadings: (cells: string[]) => number,
): Promise<Grid> {
  const delimiter = separatorOf(text, countHeadings);
  // Some programs put a space before an opening quote.
  const parser = parse({ ...OPTIONS, delimiter, ltrim: text.includes(`${delimiter} "`) });
  const rows: Grid['rows'] = [];
  let number = 0;
  try {
    for await (const record of Readable.from(slicesOf(Buffer.from(text))).pipe(parser)) {
      number++;
      const cells = (record as string[]).map((cell) => cell.trim());
      const width = cells.findLastIndex(Boolean) + 1;
      if (width > LIMITS.columns) throw overLimit('columns');
      if (width > 0) rows.push({ number, cells: cells.slice(0, width) });
      if (rows.length > LIMITS.rows) throw overLimit('rows');
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = parser.info.records + 1;
    throw badFile({
      zh: `第 ${row} 行的引号没有闭合，或内容过长`,
      en: `Row ${row} has a quote that is never closed, or is far too long`,
    });
  }
  return { name: '', rows };
}
