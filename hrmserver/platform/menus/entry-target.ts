import type * as z from 'zod';
import { hasPermission, isFirstUser } from '@/lib/common/permissions';
import type { menuEntryForm } from '@/lib/contract/menu-entries';
import type { User } from '../identity/user';
import { badValue, forbidden } from '../refusal';
import type { Menu } from './tables';
import { fullPathOf } from './tree-rules';

export type EntryForm = z.output<typeof menuEntryForm>;
type Target = Partial<Pick<Menu, 'path' | 'component' | 'permission' | 'forEveryone'>>;

const PERMISSION = /^[A-Za-z][\w-]*(:[\w-]+){1,4}$/;

export function isBuiltInPage({ key, type }: Menu): boolean {
  return key !== null && type === 'page';
}

/** What an entry of the company's own opens or permits. */
export function targetOf(all: Menu[], user: User, form: EntryForm): Target {
  const target = uncheckedTarget(all, form);
  const { permission } = target;
  if (!permission || isFirstUser(user.id) || hasPermission(user, [permission])) return target;
  throw forbidden({
    zh: `您自己没有 ${permission} 权限，不能把它加到菜单上`,
    en: `You do not have the permission ${permission} yourself, so you cannot put it on an entry`,
  });
}

function uncheckedTarget(all: Menu[], form: EntryForm): Target {
  switch (form.type) {
    case 'directory':
      return {};
    case 'page':
      return pageTarget(all, form);
    case 'link':
    case 'frame':
      return { path: addressOf(form), forEveryone: form.forEveryone };
    case 'button':
      if (PERMISSION.test(form.permission)) return { permission: form.permission };
      throw badValue('permission', {
        zh: '权限标识应形如 crm:customer:export',
        en: 'A permission looks like crm:customer:export',
      });
  }
}

function pageTarget(all: Menu[], form: EntryForm): Target {
  const screen = all.find((entry) => entry.id === form.screenId && isBuiltInPage(entry));
  if (!screen) throw badValue('screenId', { zh: '请选择一个页面', en: 'Choose a screen' });
  const { component, permission } = screen;
  if (permission && form.forEveryone) {
    throw badValue('forEveryone', {
      zh: '这个页面需要权限，只能通过角色授予',
      en: 'This screen needs a permission, which only a role can give',
    });
  }
  return { path: fullPathOf(all, screen), component, permission, forEveryone: form.forEveryone };
}

function addressOf({ type, address }: EntryForm): string {
  const schemes = type === 'link' ? /^(https?:\/\/|mailto:|tel:)\S/i : /^https?:\/\//i;
  if (schemes.test(address) && URL.canParse(address)) {
    const url = new URL(address);
    if (!url.username && !url.password) return url.href;
    throw badValue('address', {
      zh: '地址里不能带用户名或密码，因为看得到菜单的人都能读到它',
      en: 'The address cannot hold a user name or password, since all who see the entry can read it',
    });
  }
  throw badValue('address', {
    zh: '请填写以 https:// 或 http:// 开头的完整地址',
    en: 'Give a whole address, beginning with https:// or http://',
  });
}
