import { and, eq, sql } from 'drizzle-orm';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { freeName, insertItem } from './folders';
import { isLive, isUnder, lockDisk } from './items';
import { addressOf } from './listing';
import { leaveDeletedBehind } from './move';
import { cleanName } from './names';
import { idArray } from './rights';
import { addUsage, findTop, openSpace } from './spaces';
import { diskItems, diskLinks, diskShares, diskSpaces, type Item } from './tables';

async function measure(db: Db, top: Item): Promise<{ count: number; bytes: number }> {
  const count = sql`count(*)`.mapWith(Number);
  const bytes = sql`coalesce(sum(${diskItems.storedBytes}), 0)`.mapWith(Number);
  return only(
    await db
      .select({ count, bytes })
      .from(diskItems)
      .where(and(isUnder([top.id]), isLive)),
  );
}

async function nameOf(db: Db, userId: number): Promise<string> {
  return only(await db.select({ name: users.name }).from(users).where(eq(users.id, userId))).name;
}

/** No quota or limit may stop someone's leaving, so the successor may end up over theirs. */
async function giveAll(
  tx: Tx,
  services: Services,
  top: Item,
  leaverId: number,
  successorId: number,
): Promise<void> {
  const { count, bytes } = await measure(tx, top);
  if (count === 0) return;
  const leaver = await nameOf(tx, leaverId);
  const theirs = await openSpace(
    tx,
    services,
    { kind: 'personal', userId: successorId },
    await nameOf(tx, successorId),
  );
  const name = await freeName(tx, theirs, { name: cleanName(leaver), isFolder: true });
  const folder = await insertItem(
    tx,
    { changedBy: leaverId, changedAt: services.clock.now() },
    theirs,
    name,
    true,
  );

  await leaveDeletedBehind(tx, top, [top.id]);
  await tx
    .update(diskItems)
    .set({
      spaceId: theirs.spaceId,
      ancestors: sql`${idArray([theirs.id, folder.id])} || ${diskItems.ancestors}[2:]`,
      parentId: sql`case when ${diskItems.parentId} = ${top.id} then ${folder.id} else ${diskItems.parentId} end`,
    })
    .where(and(isUnder([top.id]), isLive));
  await addUsage(tx, top.spaceId, -bytes);
  await addUsage(tx, theirs.spaceId, bytes);
  await tell(tx, services, [successorId], {
    key: `disk-hand-over:${folder.id}`,
    type: 'info',
    title: { zh: `${leaver} 的网盘文件已交接给你`, en: `The files of ${leaver} are now yours` },
    content: {
      zh: `它们在“我的文件”的“${name}”文件夹中。`,
      en: `They are in the folder “${name}” of My files.`,
    },
    link: addressOf(folder),
  });
}

export const diskHandOver: HandOver = {
  async describe(db, leaverId) {
    const top = await findTop(db, { kind: 'personal', userId: leaverId });
    const count = top ? (await measure(db, top)).count : 0;
    const links = await db.$count(diskLinks, eq(diskLinks.createdBy, leaverId));
    const held = {
      zh: `个人网盘中的 ${count} 项转入接手人的网盘`,
      en: `What is on their own disk (${count}) goes to the successor's`,
    };
    const made = {
      zh: '其创建的网盘链接全部失效',
      en: 'The disk links that they made stop working',
    };
    return [...(count > 0 ? [held] : []), ...(links > 0 ? [made] : [])];
  },

  async run(tx, services, { leaverId, successorId }) {
    await lockDisk(tx);
    await tx.delete(diskShares).where(eq(diskShares.userId, leaverId));
    await tx.delete(diskLinks).where(eq(diskLinks.createdBy, leaverId));
    const top = await findTop(tx, { kind: 'personal', userId: leaverId });
    if (!top) return;
    if (successorId) await giveAll(tx, services, top, leaverId, successorId);
    else await tx.update(diskSpaces).set({ userId: null }).where(eq(diskSpaces.id, top.spaceId));
  },
};
