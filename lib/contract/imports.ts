import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import { call, nothing, signedIn } from './call';
import { integer, requiredLine } from './fields';

export const MAX_IMPORT_BYTES = 20 * MB;
export const MAX_IMPORT_ROWS = 50_000;

/** The most errors, and the most warnings, that a reply lists. */
export const MAX_REMARKS = 1000;

/** Yes or no, in JSON, a query or a form. */
export const flag = z.union([z.boolean(), z.stringbool()]);

const runKey = requiredLine(64);

/** What every import takes beside its file. */
export const importRequest = z.object({
  /** Check the file and store nothing. Without it, any error refuses the whole file. */
  dryRun: flag.default(false),
  /** Made up by the caller, to follow or cancel this import by. */
  runKey: runKey.optional(),
  /** The most `rows` to answer with. */
  limit: integer(0, MAX_IMPORT_ROWS).default(MAX_IMPORT_ROWS),
});

const remark = z.object({
  /** As Excel numbers it. */
  row: z.number(),
  /** The heading as the file has it. */
  column: z.string(),
  message: z.string(),
});

/** What every import answers beside its `rows`. */
export const importOutcome = z.object({
  added: z.number(),
  changed: z.number(),
  unchanged: z.number(),
  errors: z.array(remark),
  errorCount: z.number(),
  warnings: z.array(remark),
  /** What else it does, such as the departments that it makes. */
  notes: z.array(z.string()),
});

export const downloadTemplate = call('GET /storage/common/downloadTemplate', {
  summary: "An import's empty workbook, by its name, such as `staff`",
  access: signedIn,
  request: z.object({ fileName: requiredLine(100) }),
  reply: nothing,
  format: 'file',
});

export const getImportProgress = call('GET /import/progress', {
  summary: "How far one of the caller's own imports is",
  access: signedIn,
  bundledOnly: true,
  request: z.object({ runKey }),
  reply: z.object({
    stage: z.enum(['reading', 'checking', 'saving']),
    done: z.number(),
    total: z.number(),
  }),
});

export const cancelImport = call('POST /import/cancel', {
  summary: "Stop one of the caller's own imports, unless it is already saving",
  access: signedIn,
  bundledOnly: true,
  request: z.object({ runKey }),
  reply: nothing,
});
