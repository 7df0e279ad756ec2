import type * as z from 'zod';
import type { Locale } from '@/lib/common/locale';
import { Errno } from '@/lib/contract/errno';
import { MAX_REMARKS, type importOutcome } from '@/lib/contract/imports';
import { Refusal } from '../refusal';
import type { Remark } from '../sheets/read-sheet';

type Outcome = z.output<typeof importOutcome>;

/** In the order of the rows, and only the first for any one cell. */
function inOrder(remarks: Remark[]): Remark[] {
  const byCell = new Map<string, Remark>();
  for (const remark of remarks) {
    const cell = `${remark.row} ${remark.column || remark.text.en}`;
    if (!byCell.has(cell)) byCell.set(cell, remark);
  }
  return [...byCell.values()].sort((a, b) => a.row - b.row);
}

export function wordRemarks(
  locale: Locale,
  remarks: Record<'errors' | 'warnings', Remark[]>,
): Pick<Outcome, 'errors' | 'errorCount' | 'warnings'> {
  const word = (some: Remark[]): Outcome['errors'] =>
    some.slice(0, MAX_REMARKS).map(({ text, ...place }) => ({ ...place, message: text[locale] }));
  const errors = inOrder(remarks.errors);
  return {
    errors: word(errors),
    errorCount: errors.length,
    warnings: word(inOrder(remarks.warnings)),
  };
}

/** All or nothing: one error stops the whole file. */
export function refuseErrors(remarks: Remark[]): void {
  const errors = inOrder(remarks);
  if (!errors[0]) return;
  const { row, column, text } = errors[0];
  throw new Refusal(Errno.badValue, {
    zh: `有 ${errors.length} 处错误，没有导入任何内容。第 ${row} 行“${column}”：${text.zh}`,
    en: `Nothing was imported (errors: ${errors.length}). Row ${row}, ${column}: ${text.en}`,
  });
}
