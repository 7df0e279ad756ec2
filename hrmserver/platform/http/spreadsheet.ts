import { create as contentDisposition } from 'content-disposition';
import type { Text } from '@/lib/common/locale';
import type { Page } from '@/lib/contract/fields';
import { tooLarge } from '../refusal';
import { writeXlsx, type Worksheet } from '../sheets/write-xlsx';
import type { Caller } from './route';

export const MAX_EXPORT_ROWS = 200_000;

/** A good number of rows to read at a time. */
export const EXPORT_BATCH = 1000;

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

interface Sheet<Row> {
  name: Text;
  columns: { title: Text; width: number; isAmount?: boolean; value(row: Row): string }[];
}

/** Each batch is asked for only once the one before has been sent. */
export interface Batches<Row> {
  total: number;
  batches: AsyncIterable<Row[]>;
}

/** Reads on from the last row of each batch, so that rows added meanwhile shift nothing. */
export async function* inBatches<Row>(
  readAfter: (last: Row | undefined) => PromiseLike<Row[]>,
): AsyncGenerator<Row[]> {
  let rows = await readAfter(undefined);
  while (rows.length > 0) {
    yield rows;
    rows = await readAfter(rows.at(-1));
  }
}

export function workbookResponse({ log }: Caller, name: string, sheets: Worksheet[]): Response {
  const bytes = writeXlsx(sheets);
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      // The status has gone, so a failure breaks the connection: half a file never passes for whole.
      const next = await bytes.next().catch((err: unknown) => {
        log.error({ err }, 'An export failed');
        throw err;
      });
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await bytes.return(undefined)),
  });
  return new Response(body, {
    headers: {
      'Content-Type': XLSX,
      'Content-Disposition': contentDisposition(`${name}.xlsx`),
      'Cache-Control': 'no-store',
    },
  });
}

/**
 * Every cell but an amount is written as text, so none becomes a formula or loses a leading zero. Give a list that
 * can grow long as batches, and a short one as a page that holds it all.
 */
export async function spreadsheetResponse<Row>(
  caller: Caller,
  rows: Page<Row> | Batches<Row>,
  { name, columns }: Sheet<Row>,
): Promise<Response> {
  const { locale, clock } = caller;
  const most = 'list' in rows ? Math.min(rows.list.length, MAX_EXPORT_ROWS) : MAX_EXPORT_ROWS;
  if (rows.total > most) {
    throw tooLarge({
      zh: `一次最多导出 ${most} 行，当前有 ${rows.total} 行，请缩小筛选范围`,
      en: `An export holds at most ${most} rows and this has ${rows.total}; narrow the filters`,
    });
  }
  async function* cells(): AsyncGenerator<string[][]> {
    for await (const batch of 'list' in rows ? [rows.list] : rows.batches) {
      yield batch.map((row) => columns.map((column) => column.value(row)));
    }
  }
  return workbookResponse(caller, `${name[locale]} ${clock.today()}`, [
    {
      name: name[locale],
      columns: columns.map((column) => ({ ...column, title: column.title[locale] })),
      batches: cells(),
    },
  ]);
}
