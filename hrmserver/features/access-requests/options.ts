import { and, eq, ne } from 'drizzle-orm';
import { systems } from '@/hrmserver/features/systems/public';
import { nameOfRole } from '@/hrmserver/platform/access/describe-role';
import { findRoles, isPayRole, type HeldRole } from '@/hrmserver/platform/access/roles';
import { roleMenus } from '@/hrmserver/platform/access/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { menus, type Menu } from '@/hrmserver/platform/menus/tables';
import { nameIn } from '@/hrmserver/platform/names';
import type { Locale, Text } from '@/lib/common/locale';
import { ADMIN_ROLE } from '@/lib/common/permissions';
import { grants, type Grant } from './tables';

export interface Option extends Pick<Grant, 'kind' | 'targetId' | 'name'> {
  adds: Text;
}

const REACH: Record<HeldRole['dataScope'], Text> = {
  all: { zh: '全公司', en: 'the whole company' },
  chosen: { zh: '指定部门', en: 'chosen departments' },
  department: { zh: '本部门', en: 'their department' },
  departmentAndBelow: { zh: '本部门及下级', en: 'their department and below' },
  self: { zh: '仅本人', en: 'themselves' },
};

/** Every entry that the role has, since even one that they hold already may reach further by it. */
function describeRole(
  role: HeldRole,
  entries: Menu[],
  all: Menu[],
  isHeld: (entry: Menu) => boolean,
): Text {
  const inLocale = (locale: Locale): string => {
    const titleOf = (entry?: Menu): string =>
      entry ? nameIn(locale, entry.title, entry.titleEn) : '';
    const nameOf = (entry: Menu): string =>
      entry.type === 'button'
        ? `${titleOf(all.find(({ id }) => id === entry.parentId))} › ${titleOf(entry)}`
        : titleOf(entry);
    const [added, held] = [false, true].map((wanted) =>
      entries
        .filter((entry) => isHeld(entry) === wanted)
        .map(nameOf)
        .join('; '),
    );
    const reach = [REACH[role.dataScope][locale], ...role.chosen.map(({ name }) => name)].join(' ');
    const words = {
      zh: ['数据范围：', '新增：', '已有，范围可能扩大：'],
      en: ['Reaches: ', 'New: ', 'Held, but may reach further: '],
    }[locale];
    return [reach, added, held].flatMap((text, at) => (text ? words[at] + text : [])).join('\n');
  };
  return { zh: inLocale('zh'), en: inLocale('en') };
}

/** Administration and pay are only ever given by hand. A role that is held by request can be renewed. */
export async function findOptions({ db, user }: SignedIn): Promise<Option[]> {
  const all = await db
    .select()
    .from(menus)
    .where(ne(menus.type, 'directory'))
    .orderBy(menus.sort, menus.id);
  const links = await db.select().from(roleMenus);
  const has = (roleId: number, entry: Menu): boolean =>
    links.some((link) => link.roleId === roleId && link.menuId === entry.id);
  const isHeld = (entry: Menu): boolean => user.roles.some(({ id }) => has(id, entry));
  const lent = await db
    .select()
    .from(grants)
    .where(
      and(
        eq(grants.userId, user.id),
        eq(grants.kind, 'role'),
        eq(grants.state, 'granted'),
        eq(grants.isTakenBack, true),
      ),
    );
  const isOwned = ({ id }: HeldRole): boolean =>
    user.roles.some((role) => role.id === id) && !lent.some(({ targetId }) => targetId === id);

  const roles = (await findRoles(db)).filter(
    (role) => role.enabled && role.key !== ADMIN_ROLE && !isPayRole(role) && !isOwned(role),
  );
  const restricted = await db
    .select()
    .from(systems)
    .where(and(eq(systems.isOn, true), eq(systems.isRestricted, true)))
    .orderBy(systems.sort, systems.id);
  return [
    ...restricted.map(({ id, sysName, remark }) => ({
      kind: 'system' as const,
      targetId: id,
      name: { zh: sysName, en: sysName },
      adds: {
        zh: `首页的“${sysName}”入口。${remark}`,
        en: `“${sysName}” on the home page. ${remark}`,
      },
    })),
    ...roles.map((role) => ({
      kind: 'role' as const,
      targetId: role.id,
      name: nameOfRole(role),
      adds: describeRole(
        role,
        all.filter((entry) => has(role.id, entry)),
        all,
        isHeld,
      ),
    })),
  ];
}

export const targetOf = ({ kind, targetId }: Pick<Grant, 'kind' | 'targetId'>): string =>
  `${kind}:${targetId}`;
