/**
 * A backup is a tar archive of the manifest, the stored files and then the rows, in that order.
 * Every later version must read what this describes: add to it, and change nothing.
 */
import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import type { BackupSummary } from '@/lib/common/server-process';
import { StartupError } from '../startup-error';

export const FORMAT = 1;

export const MANIFEST = 'hrm-backup.json';
export const FILES = 'files/';
export const ROWS = 'rows/';

export const BLOB_NAME = /^[\da-f]{32}$/;

/** For the manifest, and for a part's rows before compression. PostgreSQL parses 256 MB of JSON. */
export const LARGEST_PART = 200 * MB;

const count = z.int().nonnegative();

const table = z.object({
  name: z.string(),
  /** Without generated columns, which the restoring database works out. */
  columns: z.array(z.object({ name: z.string(), type: z.string() })),
  rows: count,
  parts: count,
});

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  madeAt: z.iso.datetime(),
  level: z.object({ count: z.int().positive(), stamp: z.number() }),
  isDemo: z.boolean(),
  dataKey: z.string().min(1),
  tables: z.array(table),
  /** SQL, which is run only for tables that no migration makes. */
  definitions: z.array(z.object({ table: z.string(), statement: z.string() })),
  sequences: z.array(z.object({ name: z.string(), value: z.string(), isCalled: z.boolean() })),
  /** How many stored files the rows point at. */
  files: count,
});

export type Manifest = z.infer<typeof manifestSchema>;
export type SavedTable = z.infer<typeof table>;

/** A part is gzipped JSON: an array of rows, each an array of its values as SQL text, or null. */
export function partName(tableName: string, part: number): string {
  return `${ROWS}${encodeURIComponent(tableName)}.${part}.json.gz`;
}

export function damaged(how: string): StartupError {
  return new StartupError(`The backup is damaged: ${how}. Use another copy.`);
}

export function summaryOf(manifest: Manifest, files: number, bytes: number): BackupSummary {
  const { madeAt, isDemo, tables } = manifest;
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  return { madeAt, isDemo, rows, files, bytes, missingFiles: manifest.files - files };
}
