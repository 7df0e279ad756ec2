/** Stamping for an area that has its own request and keeps its own files. The register logs it all the same. */
import { and, eq, ne } from 'drizzle-orm';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import { settle } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { isDue, move, stampBytes, type Impressed } from './keep';
import { keyOfNews, tellOfUse } from './news';
import { isKeeperFor, SEAL, USE } from './policy';
import { seals, uses, type Seal, type Use } from './tables';

export type SealChoice = Pick<Seal, 'id' | 'name' | 'kind' | 'entityId' | 'keeperIds'>;
type Placing = Pick<Use, 'pages' | 'spots' | 'straddle'>;

/** Those that can stamp a PDF. */
export function findSealChoices(db: Db): Promise<SealChoice[]> {
  const { id, name, kind, entityId, keeperIds } = seals;
  return db
    .select({ id, name, kind, entityId, keeperIds })
    .from(seals)
    .where(and(eq(seals.isOn, true), ne(seals.preview, '')))
    .orderBy(id);
}

export async function findSealName(db: Db, id: number | null): Promise<string> {
  const [seal] = await db
    .select({ name: seals.name })
    .from(seals)
    .where(eq(seals.id, id ?? 0));
  return seal?.name ?? '';
}

/** Puts an approved request before the seal's keepers, unless the seal is gone. */
export async function awaitSeal(
  tx: Tx,
  services: Services,
  asked: Pick<
    Use,
    'id' | 'sealId' | 'userId' | 'title' | 'counterparty' | 'originalHash' | 'areaPath'
  >,
): Promise<void> {
  const [seal] = await tx.select().from(seals).where(eq(seals.id, asked.sealId)).for('key share');
  if (!seal) return;
  const fixed = { type: 'pdf', state: 'ready', copies: 1, isSigned: false } as const;
  await tx.insert(uses).values({ ...asked, ...fixed, pages: [], spots: [] });
  const keeperIds = seal.keeperIds.filter((id) => id !== asked.userId);
  await tellOfUse(tx, services, keeperIds, asked, {
    cause: 'ready',
    zh: `已批准使用${seal.name}，请办理`,
    en: `It has been approved for ${seal.name}, and waits for you`,
  });
}

export async function mayStamp(db: Db, user: User, requestId: number): Promise<boolean> {
  const [found] = await db
    .select({ keeperIds: seals.keeperIds, userId: uses.userId })
    .from(uses)
    .innerJoin(seals, eq(seals.id, uses.sealId))
    .where(eq(uses.id, requestId));
  return found !== undefined && isKeeperFor(user, found.keeperIds, found.userId);
}

/** Outside any transaction. Follow it with `recordStamp`. */
export async function stampFor(
  caller: SignedIn,
  requestId: number,
  bytes: Uint8Array,
  placing: Placing,
): Promise<Impressed> {
  const use = { ...(await requireRow(caller.db, uses, USE, requestId)), ...placing };
  const held = { use, seal: await requireRow(caller.db, seals, SEAL, use.sealId) };
  await isDue(caller.db, caller, held);
  return stampBytes(caller, held, bytes);
}

export async function recordStamp(
  tx: Tx,
  caller: SignedIn,
  requestId: number,
  result: Placing & Omit<Impressed, 'bytes'>,
): Promise<void> {
  const use = await requireRow(tx, uses, USE, requestId);
  const held = { use, seal: await lockRow(tx, seals, SEAL, { id: use.sealId }) };
  if (!(await isDue(tx, caller, held))) return;
  const done = { keeperId: caller.user.id, doneAt: caller.clock.now() };
  await move(tx, caller, held, { ...result, ...done, state: 'stamped' });
}

/** Takes it from the keepers, or marks the stamped file as void in the register. */
export async function voidStamp(
  tx: Tx,
  services: Services,
  requestId: number,
  voidReason: string,
): Promise<void> {
  await tx.update(uses).set({ state: 'void', voidReason }).where(eq(uses.id, requestId));
  await settle(tx, services, keyOfNews(requestId, 'ready'));
}
