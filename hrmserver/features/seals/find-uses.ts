import { and, desc, eq, inArray, isNotNull, isNull, ne, or, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import {
  idInNumber,
  mayOpenRequest,
  notInvolved,
  numberOf,
  requests,
} from '@/hrmserver/features/approvals/public';
import { contains, only, within, type PageRequest } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import { describeFile } from '@/hrmserver/platform/storage/files';
import type { RequestStatus } from '@/lib/contract/approvals';
import {
  KEEPER_STATES,
  type checkFile,
  type KeeperState,
  type listUses,
  type sealUse,
  type UseFilter,
  type UseState,
} from '@/lib/contract/seals';
import { findFileOf } from './documents';
import { findSeals } from './find-seals';
import { isKeeperFor, loggedFor, ofSealsKeptBy, ORIGINAL_FILE, RESULT_FILE, USE } from './policy';
import { seals, uses, type Use } from './tables';

type Listed = z.output<typeof listUses.reply>['list'][number];
export type UseRow = Listed & Omit<Use, keyof Listed>;

const FIRST = { page: 1, limit: 1 };

export function matching({ db, user, clock }: SignedIn, filter: UseFilter): SQL | undefined {
  const { keyword, sealId, state } = filter;
  const withRequest = (where: SQL | undefined): SQL | undefined =>
    where && inArray(uses.id, db.select({ id: requests.id }).from(requests).where(where));
  const views = {
    mine: eq(uses.userId, user.id),
    waiting: and(
      ofSealsKeptBy(db, user.id),
      inArray(uses.state, ['ready', 'out']),
      ne(uses.userId, user.id),
    ),
    log: loggedFor(db, user),
  };
  const people = db.select({ id: users.id }).from(users).where(contains(keyword, users.name));
  const isKeepers = (KEEPER_STATES as readonly unknown[]).includes(state);
  return and(
    views[filter.view],
    keyword
      ? or(
          eq(uses.id, idInNumber(keyword) ?? 0),
          contains(keyword, uses.title, uses.counterparty),
          inArray(uses.userId, people),
        )
      : undefined,
    sealId ? eq(uses.sealId, sealId) : undefined,
    isKeepers
      ? eq(uses.state, state as KeeperState)
      : state && and(isNull(uses.state), withRequest(eq(requests.status, state as RequestStatus))),
    withRequest(within(requests.createdAt, filter, clock)),
  );
}

/** The newest first. */
export async function readUses(
  { db, clock }: SignedIn,
  where: SQL | undefined,
  { page, limit }: PageRequest,
): Promise<UseRow[]> {
  const keepers = alias(users, 'keepers');
  const { status, createdAt } = requests;
  const rows = await db
    .select({
      use: uses,
      status,
      createdAt,
      sealName: seals.name,
      userName: users.name,
      keeperName: keepers.name,
    })
    .from(uses)
    .innerJoin(requests, eq(requests.id, uses.id))
    .innerJoin(seals, eq(seals.id, uses.sealId))
    .innerJoin(users, eq(users.id, uses.userId))
    .leftJoin(keepers, eq(keepers.id, uses.keeperId))
    .where(where)
    .orderBy(desc(uses.id))
    .limit(limit)
    .offset((page - 1) * limit);
  return rows.map(({ use, ...row }) => ({
    ...use,
    ...row,
    number: numberOf(use.id),
    state: use.state ?? (row.status as UseState),
    createDate: clock.format(row.createdAt),
    dueDate: use.dueDate ?? '',
    isOverdue: use.state === 'out' && (use.dueDate ?? '') < clock.today(),
    keeperName: row.keeperName ?? '',
    doneAt: use.doneAt ? clock.format(use.doneAt) : '',
    backAt: use.backAt ? clock.format(use.backAt) : '',
  }));
}

export async function readUse(
  caller: SignedIn,
  id: number,
): Promise<z.output<typeof sealUse> & UseRow> {
  const { db, user } = caller;
  const [row] = await readUses(caller, eq(uses.id, id), FIRST);
  if (!row) throw notFound(USE);
  if (!(await mayOpenRequest(db, caller, user, id))) throw notInvolved();
  const seal = only((await findSeals(db, eq(seals.id, row.sealId))).list);
  const isKeeper = isKeeperFor(
    user,
    seal.keepers.map((keeper) => keeper.id),
    row.userId,
  );
  const { state, type } = row;
  const allowed = {
    stamp: isKeeper && state === 'ready' && type !== 'loan',
    lend: isKeeper && state === 'ready' && type === 'loan',
    takeBack: isKeeper && state === 'out',
    void: state === 'ready' ? isKeeper || row.userId === user.id : isKeeper && state === 'stamped',
  };
  const [original, result] = [
    await findFileOf(db, ORIGINAL_FILE, id),
    await findFileOf(db, RESULT_FILE, id),
  ];
  return {
    ...row,
    seal,
    original: original && describeFile(original),
    result: result && describeFile(result),
    actions: (Object.keys(allowed) as (keyof typeof allowed)[]).filter(
      (action) => allowed[action] && !row.areaPath,
    ),
  };
}

/** Whoever holds the file learns only what is printed on it, and when that was. */
export async function lookUp(
  caller: SignedIn,
  hash: string,
): Promise<z.output<typeof checkFile.reply>> {
  const [use] = await readUses(caller, eq(uses.resultHash, hash), FIRST);
  if (use) return { hash, use, verdict: use.state === 'void' ? 'void' : 'stamped' };
  const wasStamped = and(eq(uses.originalHash, hash), eq(uses.type, 'pdf'), isNotNull(uses.doneAt));
  return { hash, verdict: (await caller.db.$count(uses, wasStamped)) > 0 ? 'original' : 'unknown' };
}
