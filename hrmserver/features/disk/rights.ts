import { and, eq, inArray, isNull, or, sql, type SQL } from 'drizzle-orm';
import { departmentHeads } from '@/hrmserver/features/organisation/public';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden } from '@/hrmserver/platform/refusal';
import { hasPermission } from '@/lib/common/permissions';
import {
  DISK_RIGHTS,
  MANAGE_COMPANY_DISK,
  type DiskAction,
  type DiskRight,
} from '@/lib/contract/disk';
import { diskItems, diskShares, diskSpaces, type Item, type Space } from './tables';

type Person = Pick<User, 'id' | 'deptId' | 'roleList' | 'permissions'>;

/** All that one person has been given, by space and by shared item. Read afresh for each call. */
export interface Reach {
  spaces: Map<number, DiskRight>;
  shares: Map<number, DiskRight>;
}

export function includes(held: DiskRight | undefined, wanted: DiskRight): boolean {
  return held !== undefined && DISK_RIGHTS.indexOf(held) >= DISK_RIGHTS.indexOf(wanted);
}

function highest(rights: (DiskRight | undefined)[]): DiskRight | undefined {
  return DISK_RIGHTS.findLast((right) => rights.includes(right));
}

/** Being an administrator opens nobody's own space, and no department's. */
function rightInSpace(user: Person, space: Space, headId: number | null): DiskRight | undefined {
  if (space.userId !== null) return space.userId === user.id ? 'manage' : undefined;
  if (space.deptId !== null) {
    if (headId === user.id) return 'manage';
    if (space.deptId !== user.deptId) return undefined;
    return headId === null ? 'manage' : 'edit';
  }
  if (hasPermission(user, [MANAGE_COMPANY_DISK])) return 'manage';
  return space.kind === 'company' ? 'download' : undefined;
}

function departmentAndAbove(deptId: number | null): SQL {
  return sql`array(
    with recursive above (id) as (
      select ${deptId}::integer
      union
      select below.parent_id from ${departments} below join above on below.id = above.id
    )
    select id from above)`;
}

/** The departments that a person is in or heads. */
export async function findOwnDeptIds(db: Db, user: Person): Promise<number[]> {
  const headed = await db.select().from(departmentHeads).where(eq(departmentHeads.userId, user.id));
  const ids = [user.deptId, ...headed.map(({ deptId }) => deptId)];
  return [...new Set(ids.filter((id) => id !== null))];
}

export async function findReach(db: Db, user: Person): Promise<Reach> {
  const spaces = await db
    .select({ space: diskSpaces, headId: departmentHeads.userId })
    .from(diskSpaces)
    .leftJoin(departmentHeads, eq(departmentHeads.deptId, diskSpaces.deptId))
    .where(
      or(
        eq(diskSpaces.userId, user.id),
        inArray(diskSpaces.deptId, await findOwnDeptIds(db, user)),
        and(isNull(diskSpaces.userId), isNull(diskSpaces.deptId)),
      ),
    );
  const shares = await db
    .select({ itemId: diskShares.itemId, right: diskShares.right })
    .from(diskShares)
    .where(
      or(
        eq(diskShares.userId, user.id),
        sql`${diskShares.deptId} = any(${departmentAndAbove(user.deptId)})`,
      ),
    );

  const reach: Reach = { spaces: new Map(), shares: new Map() };
  for (const { space, headId } of spaces) {
    const right = rightInSpace(user, space, headId);
    if (right) reach.spaces.set(space.id, right);
  }
  for (const { itemId, right } of shares) {
    if (!includes(reach.shares.get(itemId), right)) reach.shares.set(itemId, right);
  }
  return reach;
}

/** The right at the end of a line of items that begins with the top folder of a space. */
export function rightAlong(reach: Reach, spaceId: number, line: number[]): DiskRight | undefined {
  return highest([reach.spaces.get(spaceId), ...line.map((id) => reach.shares.get(id))]);
}

export function rightOn(reach: Reach, item: Item): DiskRight | undefined {
  return rightAlong(reach, item.spaceId, [...item.ancestors, item.id]);
}

/** Moving and deleting change the folder, so a share of the item alone is not enough. */
export function rightOnParent(reach: Reach, item: Item): DiskRight | undefined {
  return item.parentId === null ? undefined : rightAlong(reach, item.spaceId, item.ancestors);
}

const LACKS = {
  view: { zh: '没有权限查看该文件或文件夹', en: 'You may not view this file or folder' },
  download: { zh: '没有下载权限', en: 'You may not download this' },
  edit: { zh: '没有编辑权限', en: 'You may not change this' },
  manage: { zh: '需要管理权限', en: 'Only someone who manages this can do that' },
};

export function requireRight(held: DiskRight | undefined, wanted: DiskRight): void {
  if (!includes(held, wanted)) throw forbidden(LACKS[wanted]);
}

export function actionsOn(reach: Reach, item: Item): DiskAction[] {
  const [own, above] = [rightOn(reach, item), rightOnParent(reach, item)];
  const isTop = item.parentId === null;
  const allowed: Partial<Record<DiskAction, boolean>> =
    item.binId === null
      ? {
          download: includes(own, 'download'),
          add: item.isFolder && includes(own, 'edit'),
          rename: !isTop && includes(own, 'edit'),
          versions: !item.isFolder && includes(own, 'edit'),
          move: includes(above, 'edit'),
          delete: includes(above, 'edit'),
          share: !isTop && includes(own, 'manage'),
        }
      : { restore: includes(above, 'edit'), purge: includes(above, 'manage') };
  return (Object.keys(allowed) as DiskAction[]).filter((action) => allowed[action]);
}

export function idArray(ids: number[]): SQL {
  return sql`${`{${ids.join()}}`}::text::int[]`;
}

function idsWith(rights: Map<number, DiskRight>, wanted: DiskRight): number[] {
  return [...rights].filter(([, right]) => includes(right, wanted)).map(([id]) => id);
}

/** `rightOnParent` as a condition on the items. */
export function isInFolderWith(reach: Reach, wanted: DiskRight): SQL {
  const inSpace = amongIds(diskItems.spaceId, idsWith(reach.spaces, wanted));
  return sql`(${inSpace} or ${diskItems.ancestors} && ${idArray(idsWith(reach.shares, wanted))})`;
}

export function isVisible(reach: Reach): SQL {
  return sql`(${isInFolderWith(reach, 'view')} or ${amongIds(diskItems.id, [...reach.shares.keys()])})`;
}
