import {
  and,
  asc,
  count,
  desc,
  eq,
  gte,
  inArray,
  isNull,
  lte,
  or,
  sql,
  type SQL,
} from 'drizzle-orm';
import type * as z from 'zod';
import { findAwaited, idInNumber, numberOf, requests } from '@/hrmserver/features/approvals/public';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import {
  contains,
  only,
  mapPage,
  readPageByIds,
  within,
  type PageRequest,
} from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden } from '@/hrmserver/platform/refusal';
import { minus } from '@/lib/common/money';
import { hasPermission } from '@/lib/common/permissions';
import type { RequestStatus } from '@/lib/contract/approvals';
import {
  PAY_STATES,
  REVIEW_CLAIMS,
  type ClaimFilter,
  type ClaimState,
  type listClaims,
  type PayState,
} from '@/lib/contract/claims';
import { isOutstanding } from './advances';
import { claimsInScope } from './policy';
import { plainDigits } from './rules/invoice';
import { claims, lines, type Claim } from './tables';

type Listed = z.output<typeof listClaims.reply>;
export type ClaimRow = Claim & Omit<Listed['list'][number], keyof Claim>;

const awaitsPayment = inArray(claims.payState, ['unpaid', 'failed']);

const withRequest = (db: Db, where: SQL | undefined): SQL | undefined =>
  where && inArray(claims.id, db.select({ id: requests.id }).from(requests).where(where));

const withLine = (db: Db, where: SQL): SQL =>
  inArray(claims.id, db.select({ id: lines.claimId }).from(lines).where(where));

export async function inView(
  caller: SignedIn,
  view: ClaimFilter['view'],
): Promise<SQL | undefined> {
  const { db, user } = caller;
  if (view === 'mine') return eq(claims.userId, user.id);
  if (!hasPermission(user, [REVIEW_CLAIMS])) throw forbidden();
  if (view === 'review') return amongIds(claims.id, await findAwaited(caller));
  const views = { pay: awaitsPayment, advances: isOutstanding, all: undefined };
  return and(views[view], claimsInScope(db, user, REVIEW_CLAIMS));
}

function inState(db: Db, state: ClaimState): SQL | undefined {
  if ((PAY_STATES as readonly string[]).includes(state))
    return eq(claims.payState, state as PayState);
  return and(isNull(claims.payState), withRequest(db, eq(requests.status, state as RequestStatus)));
}

function matches(db: Db, keyword: string): SQL | undefined {
  const [id, digits] = [idInNumber(keyword), plainDigits(keyword)];
  if (id !== undefined) return eq(claims.id, id);
  if (/^(\d{8}|\d{20})$/.test(digits)) return withLine(db, eq(lines.invoiceNo, digits));
  const people = db.select({ id: users.id }).from(users).where(contains(keyword, users.name));
  return or(contains(keyword, claims.title), inArray(claims.userId, people));
}

export async function matching(caller: SignedIn, filter: ClaimFilter): Promise<SQL | undefined> {
  const { db, clock } = caller;
  const { keyword, state, entityId, categoryId, startDate, endDate } = filter;
  const paidWithin = and(
    startDate ? gte(claims.paidOn, startDate.slice(0, 10)) : undefined,
    endDate ? lte(claims.paidOn, endDate.slice(0, 10)) : undefined,
  );
  return and(
    await inView(caller, filter.view),
    keyword ? matches(db, keyword) : undefined,
    state && inState(db, state),
    entityId ? eq(claims.entityId, entityId) : undefined,
    categoryId ? withLine(db, eq(lines.categoryId, categoryId)) : undefined,
    filter.dateOf === 'paid'
      ? paidWithin
      : withRequest(db, within(requests.createdAt, filter, clock)),
  );
}

export async function readRows(
  { db, clock }: SignedIn,
  ids: number[],
  order = asc(claims.id),
): Promise<ClaimRow[]> {
  const { status, deptName, createdAt } = requests;
  const rows = await db
    .select({ claim: claims, userName: users.name, status, deptName, createdAt })
    .from(claims)
    .innerJoin(requests, eq(requests.id, claims.id))
    .innerJoin(users, eq(users.id, claims.userId))
    .where(amongIds(claims.id, ids))
    .orderBy(order);
  return rows.map(({ claim, ...row }) => ({
    ...claim,
    ...row,
    number: numberOf(claim.id),
    state: claim.payState ?? (row.status as ClaimState),
    createDate: clock.format(row.createdAt),
    payable: minus(claim.approved, claim.offset),
    lacksAccount:
      claim.payee?.account === '' && claim.payState !== 'paid' && claim.payState !== 'void',
    outstanding:
      claim.type === 'advance' && claim.payState === 'paid'
        ? minus(claim.approved, claim.settled)
        : '',
  }));
}

export const shownRow = <Row extends ClaimRow>(row: Row): Row & Listed['list'][number] => ({
  ...row,
  paidOn: row.paidOn ?? '',
  dueDate: row.dueDate ?? '',
});

/** A queue has its oldest first. */
export async function findClaims(
  caller: SignedIn,
  query: ClaimFilter & PageRequest,
): Promise<Listed> {
  const where = await matching(caller, query);
  const { db } = caller;
  const order = (query.view === 'mine' || query.view === 'all' ? desc : asc)(claims.id);
  const chosen = db.select({ id: claims.id }).from(claims).where(where).orderBy(order);
  const page = await readPageByIds(chosen, db.$count(claims, where), query, (ids) =>
    readRows(caller, ids, order),
  );
  return mapPage(page, shownRow);
}

export async function sumPayable(caller: SignedIn): Promise<{ pay: number; payTotal: string }> {
  const payTotal = sql<string>`coalesce(sum(${claims.approved} - ${claims.offset}), 0.00)::text`;
  const where = await inView(caller, 'pay');
  return only(await caller.db.select({ pay: count(), payTotal }).from(claims).where(where));
}
