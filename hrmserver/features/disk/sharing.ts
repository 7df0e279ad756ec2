import { and, eq, inArray, ne, or, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { isInOrBelow } from '@/hrmserver/platform/directory/departments';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue, notFound, refused, tooLarge } from '@/hrmserver/platform/refusal';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import type { DiskRight } from '@/lib/contract/disk';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import { getSharing, shareItem, unshareItem } from '@/lib/contract/disk-sharing';
import { diskActions } from './audit-actions';
import { changeDisk, requireItem } from './items';
import { findLiveLinks, linkUrl, requireShareable } from './links';
import { addressOf, findTrail } from './listing';
import { findReach } from './rights';
import { findSpace } from './spaces';
import { diskLinks, diskShares, type Item } from './tables';

type Share = typeof diskShares.$inferSelect & { name: string };
type Grantees = Pick<z.output<typeof shareItem.request>, 'userIds' | 'deptIds'>;

const MAY = {
  view: { zh: '查看', en: 'view' },
  download: { zh: '查看和下载', en: 'view and download' },
  edit: { zh: '编辑', en: 'edit' },
  manage: { zh: '管理', en: 'manage' },
};

async function findShares(db: Db, itemIds: number[]): Promise<Share[]> {
  const rows = await db
    .select({ share: diskShares, name: sql<string>`coalesce(${users.name}, ${departments.name})` })
    .from(diskShares)
    .leftJoin(users, eq(users.id, diskShares.userId))
    .leftJoin(departments, eq(departments.id, diskShares.deptId))
    .where(amongIds(diskShares.itemId, itemIds))
    .orderBy(diskShares.id);
  return rows.map(({ share, name }) => ({ ...share, name }));
}

async function requireGrantees(tx: Tx, { userIds, deptIds }: Grantees): Promise<void> {
  if (userIds.length + deptIds.length === 0) {
    throw badValue('userIds', { zh: '请选择同事或部门', en: 'Choose people or a department' });
  }
  const people = await tx.$count(
    users,
    and(inArray(users.id, userIds), eq(users.status, 'active')),
  );
  if (people < userIds.length) {
    throw refused({
      zh: '有同事已离职或账号已停用',
      en: 'One of them has left, or their account is disabled',
    });
  }
  if ((await tx.$count(departments, inArray(departments.id, deptIds))) < deptIds.length) {
    throw notFound({ zh: '部门', en: 'department' });
  }
}

async function announce(
  tx: Tx,
  caller: SignedIn,
  item: Item,
  added: Share[],
  right: DiskRight,
): Promise<void> {
  if (added.length === 0) return;
  const { name: sharer, id: sharerId } = caller.user;
  const isGrantee = added.map(({ userId, deptId }) =>
    deptId === null ? eq(users.id, userId ?? 0) : isInOrBelow(users.deptId, deptId),
  );
  const people = await tx
    .select({ id: users.id })
    .from(users)
    .where(and(or(...isGrantee), ne(users.id, sharerId)));
  await tell(
    tx,
    caller,
    people.map(({ id }) => id),
    {
      key: `disk-share:${randomKey()}`,
      type: 'info',
      title: {
        zh: `${sharer} 与你共享了“${item.name}”`,
        en: `${sharer} shared “${item.name}” with you`,
      },
      content: { zh: `你可以${MAY[right].zh}它。`, en: `You can ${MAY[right].en} it.` },
      link: addressOf(item),
      senderName: sharer,
    },
  );
}

export const sharingRoutes: Route[] = [
  handle(getSharing, async (caller) => {
    const { db, user, clock, input } = caller;
    const reach = await findReach(db, user);
    const item = await requireItem(db, reach, input.id, 'manage');
    const line = [...item.ancestors, item.id];
    const trail = await findTrail(caller, reach, item);
    const sourceOf = (itemId: number): string | undefined =>
      itemId === item.id ? undefined : (trail.find(({ id }) => id === itemId)?.name ?? '');
    return {
      spaceKind: (await findSpace(db, item.spaceId)).kind,
      shares: (await findShares(db, line)).map((share) => ({
        ...share,
        userId: share.userId ?? undefined,
        deptId: share.deptId ?? undefined,
        inheritedFrom: sourceOf(share.itemId),
      })),
      links: (await findLiveLinks(db, caller, amongIds(diskLinks.itemId, line))).map(
        ({ link, createdBy }) => ({
          ...link,
          createdBy,
          url:
            link.itemId === item.id
              ? linkUrl(caller, caller.cipher.decrypt(link.token))
              : undefined,
          expiresAt: clock.format(link.expiresAt),
          inheritedFrom: sourceOf(link.itemId),
        }),
      ),
    };
  }),

  handle(shareItem, (caller) =>
    changeDisk(caller, async (tx, reach) => {
      const { id, right } = caller.input;
      const [userIds, deptIds] = [
        [...new Set(caller.input.userIds)],
        [...new Set(caller.input.deptIds)],
      ];
      const item = await requireShareable(tx, reach, id);
      await requireGrantees(tx, { userIds, deptIds });

      const before = new Map((await findShares(tx, [id])).map((share) => [share.id, share.right]));
      const isNamed = or(inArray(diskShares.userId, userIds), inArray(diskShares.deptId, deptIds));
      await tx
        .update(diskShares)
        .set({ right })
        .where(and(eq(diskShares.itemId, id), isNamed));
      const grantees = [
        ...userIds.map((userId) => ({ userId })),
        ...deptIds.map((deptId) => ({ deptId })),
      ];
      await tx
        .insert(diskShares)
        .values(grantees.map((to) => ({ ...to, itemId: id, right })))
        .onConflictDoNothing();

      const after = await findShares(tx, [id]);
      const most = DISK_LIMITS.sharesOnItem;
      if (after.length > most) {
        throw tooLarge({
          zh: `一项最多共享给 ${most} 个同事或部门，请改为按部门共享`,
          en: `An item can have at most ${most} shares; share it with a department instead`,
        });
      }
      const changed = after.filter((share) => before.get(share.id) !== share.right);
      if (changed.length === 0) return;
      const names = changed.map(({ name }) => name).join(', ');
      await audit(tx, caller, diskActions.share, {
        target: item.name,
        after: { with: names, right },
      });
      await announce(
        tx,
        caller,
        item,
        changed.filter((share) => !before.has(share.id)),
        right,
      );
    }),
  ),

  handle(unshareItem, (caller) =>
    changeDisk(caller, async (tx, reach) => {
      const item = await requireItem(tx, reach, caller.input.id, 'manage');
      const share = (await findShares(tx, [item.id])).find(({ id }) => id === caller.input.shareId);
      if (!share) throw notFound({ zh: '共享', en: 'share' });
      await tx.delete(diskShares).where(eq(diskShares.id, share.id));
      await audit(tx, caller, diskActions.unshare, {
        target: item.name,
        before: { with: share.name, right: share.right },
      });
    }),
  ),
];
