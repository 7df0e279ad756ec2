import { and, desc, eq, inArray, lt, or, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { numberOf, requests } from '@/hrmserver/features/approvals/public';
import { contains, readPage, within } from '@/hrmserver/platform/database/queries';
import { findEnabledEntries } from '@/hrmserver/platform/dictionaries/values';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import {
  EXPORT_BATCH,
  inBatches,
  spreadsheetResponse,
} from '@/hrmserver/platform/http/spreadsheet';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden } from '@/hrmserver/platform/refusal';
import { hasPermission } from '@/lib/common/permissions';
import type { Page } from '@/lib/contract/fields';
import {
  BUY,
  PURCHASE_CATEGORY,
  STATE_NAMES,
  type listPurchases,
  type purchaseFilters,
  type purchaseRow,
} from '@/lib/contract/purchase';
import { isForBuyer } from './policy';
import { purchases } from './tables';

type Filters = z.output<typeof purchaseFilters>;
type Row = z.output<typeof purchaseRow>;

function matches({ db }: SignedIn, word: string): SQL | undefined {
  const number = /^SP(\d{1,9})$/i.exec(word)?.[1];
  if (number) return eq(purchases.id, Number(number));
  return or(
    contains(word, purchases.title, purchases.supplier),
    inArray(
      purchases.userId,
      db.select({ id: users.id }).from(users).where(contains(word, users.name)),
    ),
  );
}

function whereOf(caller: SignedIn, filters: Filters): SQL | undefined {
  const { db, user, clock } = caller;
  const { view, state, category, keyword } = filters;
  if (view === 'all' && !hasPermission(user, [BUY])) throw forbidden();
  return and(
    view === 'all' ? isForBuyer(db, user) : eq(purchases.userId, user.id),
    state && eq(purchases.state, state),
    category ? eq(purchases.category, category) : undefined,
    keyword ? matches(caller, keyword) : undefined,
    within(purchases.submittedAt, filters, clock),
  );
}

/** Newest first. */
export async function findRows({ db, clock }: SignedIn, ids: number[]): Promise<Row[]> {
  const found = await db
    .select({
      purchase: purchases,
      userName: users.name,
      deptName: requests.deptName,
      status: requests.status,
    })
    .from(purchases)
    .innerJoin(users, eq(users.id, purchases.userId))
    .innerJoin(requests, eq(requests.id, purchases.id))
    .where(inArray(purchases.id, ids))
    .orderBy(desc(purchases.id));
  return found.map(({ purchase, status, ...names }) => ({
    ...purchase,
    ...names,
    number: numberOf(purchase.id),
    state: status === 'returned' ? status : purchase.state,
    supplier: purchase.orderedAt ? purchase.supplier : '',
    cost: (purchase.orderedAt && purchase.cost) ?? '',
    claimNumber: purchase.claimId ? numberOf(purchase.claimId) : '',
    createDate: clock.format(purchase.submittedAt),
  }));
}

const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);

export async function findPurchases(
  caller: SignedIn,
  input: z.output<typeof listPurchases.request>,
): Promise<Page<Row>> {
  const { db } = caller;
  const where = whereOf(caller, input);
  const ids = db
    .select({ id: purchases.id })
    .from(purchases)
    .where(where)
    .orderBy(desc(purchases.id));
  const page = await readPage(ids, db.$count(purchases, where), input);
  return { ...page, list: await findRows(caller, idsOf(page.list)) };
}

export async function exportList(caller: SignedIn, filters: Filters): Promise<Response> {
  const { db, locale } = caller;
  const where = whereOf(caller, filters);
  const entries = await findEnabledEntries(db, PURCHASE_CATEGORY);
  const categories = new Map(
    entries.map(({ value, label, labelEn }) => [value, (locale === 'en' && labelEn) || label]),
  );
  const batches = inBatches<Row>(async (last) => {
    const next = await db
      .select({ id: purchases.id })
      .from(purchases)
      .where(and(where, last && lt(purchases.id, last.id)))
      .orderBy(desc(purchases.id))
      .limit(EXPORT_BATCH);
    return findRows(caller, idsOf(next));
  });
  return spreadsheetResponse(
    caller,
    { total: await db.$count(purchases, where), batches },
    {
      name: { zh: '采购', en: 'Purchases' },
      columns: [
        { title: { zh: '编号', en: 'Number' }, width: 12, value: (row) => row.number },
        { title: { zh: '采购事项', en: 'Subject' }, width: 30, value: (row) => row.title },
        {
          title: { zh: '类别', en: 'Category' },
          width: 18,
          value: (row) => categories.get(row.category) ?? row.category,
        },
        { title: { zh: '申请人', en: 'Applicant' }, width: 12, value: (row) => row.userName },
        { title: { zh: '部门', en: 'Department' }, width: 16, value: (row) => row.deptName },
        { title: { zh: '申请金额', en: 'Asked for' }, width: 14, value: (row) => row.total },
        { title: { zh: '实际金额', en: 'Actual cost' }, width: 14, value: (row) => row.cost },
        { title: { zh: '供应商', en: 'Supplier' }, width: 24, value: (row) => row.supplier },
        {
          title: { zh: '状态', en: 'Status' },
          width: 14,
          value: (row) => STATE_NAMES[row.state][locale],
        },
        { title: { zh: '报销单', en: 'Claim' }, width: 12, value: (row) => row.claimNumber },
        { title: { zh: '提交时间', en: 'Submitted' }, width: 20, value: (row) => row.createDate },
      ],
    },
  );
}
