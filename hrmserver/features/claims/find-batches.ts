import { and, count, desc, eq, inArray, not, notExists, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { numberOf } from '@/hrmserver/features/approvals/public';
import { reachesEveryone } from '@/hrmserver/platform/access/data-scope';
import { mapPage, only, readPage, type PageRequest } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { maskNumber } from '@/lib/common/personal-numbers';
import { PAY_CLAIMS, type getBatch, type listBatches } from '@/lib/contract/claim-payments';
import { claimsInScope } from './policy';
import { batches, claims, payments, type Payee } from './tables';

export const BATCH = { zh: '付款批次', en: 'payment batch' };

export const batchNumberOf = (id: number): string => `FK${String(id).padStart(6, '0')}`;

export const maskedAccount = ({ cipher }: Services, { account }: Payee): string =>
  account && maskNumber(cipher.decrypt(account));

/** Those whose every payee the caller reaches. */
export function batchesInScope({ db, user }: SignedIn): SQL | undefined {
  if (reachesEveryone(user, PAY_CLAIMS)) return undefined;
  const others = db
    .select()
    .from(payments)
    .innerJoin(claims, eq(claims.id, payments.claimId))
    .where(and(eq(payments.batchId, batches.id), not(claimsInScope(db, user, PAY_CLAIMS))));
  return notExists(others);
}

export async function findBatches(
  caller: SignedIn,
  request: PageRequest,
  id?: number,
): Promise<z.output<typeof listBatches.reply>> {
  const { db, clock } = caller;
  const where = and(batchesInScope(caller), id ? eq(batches.id, id) : undefined);
  const rows = db
    .select({ batch: batches, makerName: users.name })
    .from(batches)
    .innerJoin(users, eq(users.id, batches.makerId))
    .where(where)
    .orderBy(sql`${batches.state} <> 'open'`, desc(batches.id));
  const page = await readPage(rows, db.$count(batches, where), request);
  const isFailed = eq(payments.state, 'failed');
  const sums = await db
    .select({
      id: payments.batchId,
      count: count(),
      failed: sql<number>`(count(*) filter (where ${isFailed}))::int`,
      total: sql<string>`coalesce(sum(${payments.amount}) filter (where not ${isFailed}), 0.00)::text`,
    })
    .from(payments)
    .where(
      inArray(
        payments.batchId,
        page.list.map(({ batch }) => batch.id),
      ),
    )
    .groupBy(payments.batchId);
  return mapPage(page, ({ batch, makerName }) => ({
    ...batch,
    ...only(sums.filter((sum) => sum.id === batch.id)),
    makerName,
    number: batchNumberOf(batch.id),
    createDate: clock.format(batch.createdAt),
    paidOn: batch.paidOn ?? '',
  }));
}

export async function readBatch(
  caller: SignedIn,
  id: number,
): Promise<z.output<typeof getBatch.reply>> {
  const [batch] = (await findBatches(caller, { page: 1, limit: 1 }, id)).list;
  if (!batch) throw notFound(BATCH);
  const rows = await caller.db
    .select()
    .from(payments)
    .where(eq(payments.batchId, id))
    .orderBy(payments.id);
  return {
    ...batch,
    payments: rows.map((row) => ({
      ...row,
      number: numberOf(row.claimId),
      payeeName: row.payee.name,
      account: maskedAccount(caller, row.payee),
    })),
  };
}
