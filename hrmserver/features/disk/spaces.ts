import { and, eq, inArray, isNull, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { readConfig } from '@/hrmserver/platform/configuration/cache';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { tooLarge } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { formatSize, MB } from '@/lib/common/file-size';
import type { Locale } from '@/lib/common/locale';
import type { diskSpace } from '@/lib/contract/disk';
import { DISK_QUOTA_KEYS } from '@/lib/contract/disk-limits';
import { ITEM, lockDisk } from './items';
import { named } from './names';
import { findOwnDeptIds, findReach } from './rights';
import { diskItems, diskSpaces, type Item, type Space } from './tables';

export type Quotas = Record<Space['kind'], number>;

type Owner =
  | { kind: 'personal'; userId: number }
  | { kind: 'department'; deptId: number }
  | { kind: 'company' };

const OWN_SPACE = { zh: '我的文件', en: 'My files' };
const COMPANY_SPACE = { zh: '公司文件', en: 'Company files' };
const KINDS: Space['kind'][] = ['personal', 'department', 'company'];

const isTopOfSpace = and(eq(diskItems.spaceId, diskSpaces.id), isNull(diskItems.parentId));

export async function readQuotas(services: Services): Promise<Quotas> {
  const read = async (kind: Space['kind']): Promise<number> =>
    Number(await readConfig(services, DISK_QUOTA_KEYS[kind])) * MB;
  return {
    personal: await read('personal'),
    department: await read('department'),
    company: await read('company'),
  };
}

export function requireRoom(space: Space, bytes: number, quotas: Quotas): void {
  const free = Math.max(0, quotas[space.kind] - space.usedBytes);
  if (bytes <= free) return;
  throw tooLarge({
    zh: `空间不足：需要 ${formatSize(bytes)}，剩余 ${formatSize(free)}。回收站和历史版本也占用空间`,
    en: `Not enough room: this needs ${formatSize(bytes)}, and ${formatSize(free)} is free. The bin and earlier versions count too`,
  });
}

export async function findSpace(db: Db, id: number): Promise<Space> {
  return only(await db.select().from(diskSpaces).where(eq(diskSpaces.id, id)));
}

/** Given the quotas, it refuses to grow past them. */
export async function addUsage(
  tx: Tx,
  spaceId: number,
  bytes: number,
  quotas?: Quotas,
): Promise<void> {
  if (quotas) requireRoom(await findSpace(tx, spaceId), bytes, quotas);
  await tx
    .update(diskSpaces)
    .set({ usedBytes: sql`${diskSpaces.usedBytes} + ${bytes}` })
    .where(eq(diskSpaces.id, spaceId));
}

function isOwnedBy(owner: Owner): SQL {
  if (owner.kind === 'personal') return eq(diskSpaces.userId, owner.userId);
  return owner.kind === 'department'
    ? eq(diskSpaces.deptId, owner.deptId)
    : eq(diskSpaces.kind, 'company');
}

export async function findTop(db: Db, owner: Owner): Promise<Item | undefined> {
  const [top] = await db
    .select(ITEM)
    .from(diskSpaces)
    .innerJoin(diskItems, isTopOfSpace)
    .where(isOwnedBy(owner));
  return top;
}

/** A space is made when it is first needed. Its top folder's name is shown once it is ownerless. */
export async function openSpace(
  tx: Tx,
  { clock }: Services,
  owner: Owner,
  name: string,
): Promise<Item> {
  await lockDisk(tx);
  const found = await findTop(tx, owner);
  if (found) return found;
  const space = only(await tx.insert(diskSpaces).values(owner).returning());
  const top = { ...named(name), spaceId: space.id, ancestors: [], isFolder: true };
  return only(
    await tx
      .insert(diskItems)
      .values({ ...top, changedAt: clock.now() })
      .returning(ITEM),
  );
}

export async function openOwnSpace(caller: SignedIn): Promise<Item> {
  const { db, user } = caller;
  const owner = { kind: 'personal', userId: user.id } as const;
  return (
    (await findTop(db, owner)) ?? db.transaction((tx) => openSpace(tx, caller, owner, user.name))
  );
}

async function openDepartmentSpaces(caller: SignedIn): Promise<void> {
  const { db, user } = caller;
  const outdated = await db
    .select({ deptId: departments.id, name: departments.name })
    .from(departments)
    .leftJoin(diskSpaces, eq(diskSpaces.deptId, departments.id))
    .leftJoin(diskItems, isTopOfSpace)
    .where(
      and(
        inArray(departments.id, await findOwnDeptIds(db, user)),
        or(isNull(diskItems.id), sql`${diskItems.name} <> ${departments.name}`),
      ),
    );
  for (const { deptId, name } of outdated) {
    await db.transaction(async (tx) => {
      const top = await openSpace(tx, caller, { kind: 'department', deptId }, name);
      await tx.update(diskItems).set(named(name)).where(eq(diskItems.id, top.id));
    });
  }
}

function nameOf(space: Space, topName: string, locale: Locale): string {
  if (space.kind === 'company') return COMPANY_SPACE[locale];
  return space.userId === null ? topName : OWN_SPACE[locale];
}

/** By id. A top folder goes by its space's name, which only the space's own people are shown. */
export async function findFolderNames(
  db: Db,
  ids: number[],
  locale: Locale,
): Promise<Map<number, string>> {
  const rows = await db
    .select({ id: diskItems.id, name: diskItems.name, space: diskSpaces })
    .from(diskItems)
    .leftJoin(diskSpaces, isTopOfSpace)
    .where(amongIds(diskItems.id, ids));
  return new Map(
    rows.map(({ id, name, space }) => [id, space ? nameOf(space, name, locale) : name]),
  );
}

export async function findSpaces(caller: SignedIn): Promise<z.output<typeof diskSpace>[]> {
  const { db, user, locale } = caller;
  await openOwnSpace(caller);
  await openDepartmentSpaces(caller);
  const [reach, quotas] = await Promise.all([findReach(db, user), readQuotas(caller)]);
  const rows = await db
    .select({ space: diskSpaces, id: diskItems.id, name: diskItems.name })
    .from(diskSpaces)
    .innerJoin(diskItems, isTopOfSpace)
    .where(amongIds(diskSpaces.id, [...reach.spaces.keys()]))
    .orderBy(diskSpaces.id);
  const spaces = rows.map(({ space, id, name }) => ({
    id,
    name: nameOf(space, name, locale),
    kind: space.kind,
    isOwnerless: space.kind !== 'company' && space.userId === null && space.deptId === null,
    right: reach.spaces.get(space.id) ?? 'view',
    usedBytes: space.usedBytes,
    quotaBytes: quotas[space.kind],
  }));
  return [
    ...KINDS.flatMap((kind) => spaces.filter((space) => space.kind === kind && !space.isOwnerless)),
    ...spaces.filter(({ isOwnerless, usedBytes }) => isOwnerless && usedBytes > 0),
  ];
}
