import { create as contentDisposition } from 'content-disposition';
import writeExcelFile from 'write-excel-file/node';
import type { Text } from '@/lib/common/locale';
import type { Page } from '@/lib/contract/fields';
import { tooLarge } from '../refusal';
import type { Caller } from './route';

/** The workbook is built in memory. */
export const MAX_EXPORT_ROWS = 20_000;

const LONGEST_CELL = 32_767;
const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

interface Sheet<Row> {
  name: Text;
  columns: { title: Text; width: number; value(row: Row): string }[];
}

/** Every cell is written as text, so none becomes a formula or loses a leading zero. */
export async function spreadsheetResponse<Row>(
  { locale, clock }: Caller,
  page: Page<Row>,
  { name, columns }: Sheet<Row>,
): Promise<Response> {
  if (page.total > page.list.length) {
    throw tooLarge({
      zh: `一次最多导出 ${MAX_EXPORT_ROWS} 行，当前有 ${page.total} 行，请缩小筛选范围`,
      en: `An export holds at most ${MAX_EXPORT_ROWS} rows and this has ${page.total}; narrow the filters`,
    });
  }
  const heading = columns.map(({ title }) => ({
    value: title[locale],
    fontWeight: 'bold' as const,
  }));
  const rows = page.list.map((row) =>
    columns.map((column) => ({ type: String, value: column.value(row).slice(0, LONGEST_CELL) })),
  );
  const workbook = await writeExcelFile([heading, ...rows], {
    sheet: name[locale],
    columns: columns.map(({ width }) => ({ width })),
    stickyRowsCount: 1,
  }).toBuffer();

  const fileName = `${name[locale]} ${clock.format(clock.now()).slice(0, 10)}.xlsx`;
  return new Response(new Uint8Array(workbook), {
    headers: {
      'Content-Type': XLSX,
      'Content-Disposition': contentDisposition(fileName),
      'Cache-Control': 'no-store',
    },
  });
}
