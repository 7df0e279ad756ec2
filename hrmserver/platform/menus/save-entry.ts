import { eq } from 'drizzle-orm';
import { changeRoles, lockRights } from '../access/change-roles';
import { roleMenus } from '../access/tables';
import { audit, type AuditAction } from '../audit/audit';
import type { Tx } from '../database/database';
import { only } from '../database/queries';
import { publish } from '../events';
import type { SignedIn } from '../http/route';
import { rightsChanged } from '../identity/rights-changed';
import { sessions } from '../identity/tables';
import { badValue, notFound, refused, stale } from '../refusal';
import { findMenuTree, trailOf } from './entries';
import { targetOf, type EntryForm } from './entry-target';
import { menus, type Menu } from './tables';
import { faultIn, fullPathOf } from './tree-rules';

export const EDIT_MENU = 'system:menu:edit';

const MOST_ENTRIES = 2000;

const fields = {
  title: { zh: '名称', en: 'Title' },
  titleEn: { zh: '英文名称', en: 'English title' },
  parent: { zh: '上级', en: 'Parent' },
  address: { zh: '地址', en: 'Address' },
  permission: { zh: '权限标识', en: 'Permission' },
  icon: { zh: '图标', en: 'Icon' },
  sort: { zh: '排序', en: 'Order' },
  hidden: { zh: '隐藏', en: 'Hidden' },
  variant: { zh: '界面', en: 'Variant' },
  forEveryone: { zh: '所有人可用', en: 'For everyone' },
};

export const menuActions = {
  add: { name: 'menu.add', label: { zh: '新增菜单', en: 'Added a menu entry' }, fields },
  change: { name: 'menu.change', label: { zh: '修改菜单', en: 'Changed a menu entry' }, fields },
  remove: { name: 'menu.delete', label: { zh: '删除菜单', en: 'Deleted a menu entry' }, fields },
} satisfies Record<string, AuditAction>;

export function addEntry(caller: SignedIn, form: EntryForm): Promise<number> {
  return changingMenu(caller, async (tx, all) => {
    if (all.length >= MOST_ENTRIES) {
      throw refused({
        zh: `菜单最多 ${MOST_ENTRIES} 项`,
        en: `The menu holds at most ${MOST_ENTRIES} entries`,
      });
    }
    const values = { type: form.type, ...looksOf(form), ...targetOf(all, caller.user, form) };
    // It is put in its place once that has been checked.
    const added = only(
      await tx
        .insert(menus)
        .values({ ...values, parentId: null })
        .returning(),
    );
    const path = form.type === 'directory' ? `/menu-${added.id}` : added.path;
    const entry = { ...added, path, parentId: values.parentId };
    await store(tx, all, entry);
    await audit(tx, caller, menuActions.add, { target: entry.title, after: summarise(all, entry) });
    return entry.id;
  });
}

export function editEntry(
  caller: SignedIn,
  form: EntryForm & { id: number; version: number },
): Promise<void> {
  return changingMenu(caller, async (tx, all) => {
    const old = entryOf(all, form.id);
    if (old.version !== form.version) throw stale();
    const own = { ...form, type: old.type };
    const entry = {
      ...old,
      ...looksOf(own),
      ...(old.key === null ? targetOf(all, caller.user, own) : keptTarget(all, old, own)),
      version: old.version + 1,
    };
    const save = (): Promise<void> => store(tx, all, entry);
    await (entry.permission === old.permission ? save() : changingHolders(tx, caller, old, save));
    await audit(tx, caller, menuActions.change, {
      target: entry.title,
      before: summarise(all, old),
      after: summarise(all, entry),
    });
  });
}

export function moveEntry(caller: SignedIn, id: number, direction: 'up' | 'down'): Promise<void> {
  return changingMenu(caller, async (tx, all) => {
    const entry = entryOf(all, id);
    const siblings = all.filter(({ parentId }) => parentId === entry.parentId);
    const neighbour = siblings[siblings.indexOf(entry) + (direction === 'up' ? -1 : 1)];
    if (!neighbour) return;
    // The numbers stay in their places, apart from ties, so later built-in entries still fit in.
    let sort = -1;
    for (const place of siblings) {
      sort = Math.max(sort + 1, place.sort);
      const moved = place === entry ? neighbour : place === neighbour ? entry : place;
      if (moved.sort === sort) continue;
      await tx
        .update(menus)
        .set({ sort, version: moved.version + 1 })
        .where(eq(menus.id, moved.id));
      if (moved !== entry) continue;
      const [before, after] = [{ sort: String(entry.sort) }, { sort: String(sort) }];
      await audit(tx, caller, menuActions.change, { target: entry.title, before, after });
    }
  });
}

export function removeEntry(caller: SignedIn, id: number): Promise<void> {
  return changingMenu(caller, async (tx, all) => {
    const entry = entryOf(all, id);
    if (entry.key !== null) {
      throw refused({
        zh: '内置菜单不能删除，可以隐藏',
        en: 'A built-in entry can be hidden, but not deleted',
      });
    }
    if (all.some(({ parentId }) => parentId === id)) {
      throw refused({
        zh: '请先移走或删除它下面的内容',
        en: 'Move or delete what is under it first',
      });
    }
    const remove = async (): Promise<unknown> => tx.delete(menus).where(eq(menus.id, id));
    await (entry.permission ? changingHolders(tx, caller, entry, remove) : remove());
    await audit(tx, caller, menuActions.remove, {
      target: entry.title,
      before: summarise(all, entry),
    });
  });
}

/** One change at a time, after which every open console fetches its menu again. */
function changingMenu<T>(
  { db }: SignedIn,
  change: (tx: Tx, all: Menu[]) => Promise<T>,
): Promise<T> {
  return db.transaction(async (tx) => {
    await lockRights(tx);
    const result = await change(tx, await findMenuTree(tx));
    const online = await tx.selectDistinct({ id: sessions.userId }).from(sessions);
    await publish(
      tx,
      rightsChanged,
      online.map(({ id }) => id),
    );
    return result;
  });
}

/** A change to an entry's permission is a change to every role that holds the entry. */
async function changingHolders(
  tx: Tx,
  caller: SignedIn,
  entry: Menu,
  change: () => Promise<unknown>,
): Promise<void> {
  const grants = await tx.select().from(roleMenus).where(eq(roleMenus.menuId, entry.id));
  const roleIds = grants.map(({ roleId }) => roleId);
  await changeRoles(tx, caller, { roleIds, permission: EDIT_MENU }, change);
}

function entryOf(all: Menu[], id: number): Menu {
  const entry = all.find((one) => one.id === id);
  if (!entry) throw notFound({ zh: '菜单', en: 'menu entry' });
  return entry;
}

type Looks = Pick<Menu, 'parentId' | 'title' | 'titleEn' | 'sort'> & Partial<Menu>;

function looksOf(form: EntryForm): Looks {
  const { parentId = null, title, titleEn, sort, icon, hidden, variant } = form;
  const shared = { parentId, title, titleEn, sort };
  return form.type === 'button' ? shared : { ...shared, icon, hidden, variant };
}

/** A screen is found by its full path, so a built-in entry takes that along when it is moved. */
function keptTarget(all: Menu[], old: Menu, { parentId = null }: EntryForm): Partial<Menu> {
  if (old.type === 'button') return { parentId: old.parentId };
  return parentId === old.parentId ? {} : { path: fullPathOf(all, old) };
}

async function store(tx: Tx, all: Menu[], entry: Menu): Promise<void> {
  const fault = faultIn([...all.filter(({ id }) => id !== entry.id), entry], entry);
  if (fault) throw badValue(fault.field, fault.text);
  const { id, ...values } = entry;
  await tx.update(menus).set(values).where(eq(menus.id, id));
}

export function addressOfEntry(all: Menu[], entry: Menu): string {
  if (entry.type === 'page') return fullPathOf(all, entry);
  return entry.type === 'link' || entry.type === 'frame' ? entry.path : '';
}

function summarise(all: Menu[], entry: Menu): Record<keyof typeof fields, string> {
  const parent = all.find(({ id }) => id === entry.parentId);
  return {
    ...entry,
    parent: parent ? trailOf(all, parent, 'zh') : '',
    address: addressOfEntry(all, entry),
    sort: String(entry.sort),
    hidden: entry.hidden ? '是' : '否',
    variant: { both: '两种界面', staff: '员工界面', finance: '财务界面' }[entry.variant],
    forEveryone: entry.forEveryone ? '是' : '否',
  };
}
