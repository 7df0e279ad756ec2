import type { IncomingMessage } from 'node:http';

export type Row = Record<string, any>;

export interface Call {
  /** The path's one variable. */
  id: string;
  query: Row;
  body: Row;
  file?: File;
  user: Row;
}

/** Gives the envelope's `data`, or a `Response` to be sent as it is. */
export type Routes = Record<string, (call: Call) => unknown>;

export class Refusal extends Error {
  readonly errno: number;

  constructor(errno: number, errmsg: string) {
    super(errmsg);
    this.errno = errno;
  }
}

export const NOW = '2026-12-01 10:00:00';

/** A Java `Long` is written as bare digits, however many. */
export function toJson(value: unknown): string {
  const marked = JSON.stringify(value, (_key, item) =>
    typeof item === 'bigint' ? `long:${item}` : item,
  );
  return marked.replace(/"long:(\d+)"/g, '$1');
}

export async function readBody(request: IncomingMessage): Promise<Pick<Call, 'body' | 'file'>> {
  const bytes = Buffer.concat(await request.toArray());
  const type = request.headers['content-type'] ?? '';
  if (!bytes.length) return { body: {} };
  if (type.includes('json')) return { body: JSON.parse(bytes.toString()) };
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const { file, ...body } = Object.fromEntries(form);
  return { body, file: file as File | undefined };
}

export function required(fields: Row, ...names: string[]) {
  const missing = names.find((name) => (fields[name] ?? '') === '');
  if (missing) throw new Refusal(401, `参数不对：${missing}`);
}

export function permit(user: Row, permission: string) {
  const held = user.permissions ?? [];
  if (!held.includes('*:*:*') && !held.includes(permission)) throw new Refusal(506, '无操作权限');
}

export function paged(rows: Row[], page: unknown = 1, limit: unknown = 10) {
  const [number, size] = [Number(page), Number(limit)];
  const list = rows.slice((number - 1) * size, number * size);
  return {
    list,
    total: rows.length,
    page: number,
    limit: size,
    pages: Math.ceil(rows.length / size),
  };
}

/** Rows whose named columns contain what was asked for, where anything was. */
export function matching(rows: Row[], asked: Row, ...columns: string[]) {
  return rows.filter((row) =>
    columns.every((name) => String(row[name] ?? '').includes(String(asked[name] ?? ''))),
  );
}

export function spreadsheet(name: string, rows: Row[]) {
  return new Response(rows.map((row) => Object.values(row).join('\t')).join('\n'), {
    headers: {
      'content-type': 'application/vnd.ms-excel;charset=UTF-8',
      'content-disposition': `attachment;filename=${encodeURIComponent(name)}`,
    },
  });
}
