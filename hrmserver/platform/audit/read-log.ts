import { and, count, eq, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import type { logFilters, LogPage, logRecord } from '@/lib/contract/logs';
import {
  contains,
  only,
  ordered,
  pageFrom,
  readPage,
  within,
  type PageRequest,
} from '../database/queries';
import { isCalled } from '../directory/people';
import { departments } from '../directory/tables';
import type { SignedIn } from '../http/route';
import { EXPORT_BATCH, inBatches, type Batches } from '../http/spreadsheet';
import { users } from '../identity/tables';

export type LogTable = PgTable & Record<'id' | 'at' | 'userId' | 'address', PgColumn>;
export type LogFilters = z.output<typeof logFilters>;
export type LogRecord = z.output<typeof logRecord>;

/** A stored row, with its person and its time as they are shown. */
export type LogRow<Table extends LogTable> = Table['$inferSelect'] & LogRecord;

export interface Log<Row> {
  page(request: PageRequest & { countAhead?: number }): Promise<LogPage<Row>>;
  all(): Promise<Batches<Row>>;
}

/** A condition on a log joined to `users`. `isAbout` is what else its keyword may find. */
export function matchesFilters(
  { clock }: SignedIn,
  table: LogTable,
  filters: LogFilters,
  isAbout: SQL | undefined,
): SQL | undefined {
  return and(
    filters.userId ? eq(table.userId, filters.userId) : undefined,
    or(isCalled(filters.keyword), contains(filters.keyword, table.address), isAbout),
    within(table.at, filters, clock),
  );
}

/** The rows of a log that meet a condition on it and on `users`, in the order of time. */
export function readLog<Table extends LogTable>(
  { db, clock }: SignedIn,
  logTable: Table,
  where: SQL | undefined,
  order: LogFilters['order'],
): Log<LogRow<Table>> {
  const table: LogTable = logTable;
  const isPerson = eq(users.id, table.userId);
  const select = (more?: SQL): Parameters<typeof readPage<Found>>[0] =>
    db
      .select({ row: table, name: users.name, login: users.loginName, dept: departments.name })
      .from(table)
      .leftJoin(users, isPerson)
      .leftJoin(departments, eq(departments.id, users.deptId))
      .where(and(where, more))
      .orderBy(...ordered(order, table.at, table.id)) as never;
  const total = async (atMost?: number): Promise<number> => {
    const rows = db
      .select({ one: sql`1` })
      .from(table)
      .leftJoin(users, isPerson)
      .where(where);
    const counted = (atMost ? rows.limit(atMost) : rows).as('counted');
    return only(await db.select({ total: count() }).from(counted)).total;
  };
  const show = ({ row, name, login, dept }: Found): LogRow<Table> => ({
    ...row,
    time: clock.format(row.at),
    userName: row.userName ?? name ?? '',
    loginName: login ?? '',
    deptName: dept ?? '',
  });
  const isAfter = ({ at, id }: Found['row']): SQL =>
    sql`(${table.at}, ${table.id}) ${sql.raw(order === 'asc' ? '>' : '<')} (${at.toISOString()}, ${id})`;

  async function* batches(): AsyncGenerator<LogRow<Table>[]> {
    const read = inBatches<Found>((last) =>
      select(last && isAfter(last.row))
        .limit(EXPORT_BATCH)
        .offset(0),
    );
    for await (const batch of read) yield batch.map(show);
  }

  return {
    async page(request) {
      const most = request.countAhead && request.page * request.limit + request.countAhead;
      const { list, total: found } = await readPage(select(), total(most && most + 1), request);
      const counted = Math.min(found, most ?? found);
      return { ...pageFrom(list.map(show), counted, request), isCountCut: counted < found };
    },
    all: async () => ({ total: await total(), batches: batches() }),
  };
}

interface Found {
  row: { id: number; at: Date; address: string; userName?: string };
  name: string | null;
  login: string | null;
  dept: string | null;
}
