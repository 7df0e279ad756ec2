import type { Db } from '@/hrmserver/platform/database/database';
import type { User } from '@/hrmserver/platform/identity/user';
import type { MenuRoute } from '@/hrmserver/platform/menus/build-routes';
import type { BuiltInMenu } from '@/hrmserver/platform/menus/install';
import type { Locale } from '@/lib/common/locale';
import { isFirstUser } from '@/lib/common/permissions';
import { findMailboxesOf } from './policy';

export const mailMenus: BuiltInMenu[] = [
  { key: 'mail', title: { zh: '邮件', en: 'Mail' }, path: 'mail', icon: 'mail', sort: 100 },
  {
    key: 'system.mailbox',
    parent: 'system',
    title: { zh: '邮箱管理', en: 'Mailboxes' },
    path: 'mailbox',
    component: 'system/mailbox',
    icon: 'mailbox',
    sort: 60,
    permission: 'mail:mailbox:list',
    buttons: [{ permission: 'mail:mailbox:edit', title: { zh: '新增、修改、移除', en: 'Edit' } }],
  },
];

const TITLES = {
  zh: { inbox: '收件箱', write: '写信', drafts: '草稿箱', sent: '已发送', template: '模板配置' },
  en: { inbox: 'Inbox', write: 'Write', drafts: 'Drafts', sent: 'Sent', template: 'Template' },
};

/** One mailbox's entries stand directly in the directory; several get a directory each. */
export async function mailboxEntries(db: Db, user: User, locale: Locale): Promise<MenuRoute[]> {
  const titles = TITLES[locale];
  const groups = (await findMailboxesOf(db, user)).map(({ id, key, name, maySend }) => {
    const page = (path: string, component: string, title: string, icon: string): MenuRoute => ({
      name: `Mail${id}${icon}`,
      path,
      component,
      hidden: false,
      meta: { title, icon, remarks: name },
    });
    const children = [page(`/receive/${key}`, 'mail/inbox', titles.inbox, 'inbox')];
    if (maySend) {
      children.push(
        page(`/send/${id}`, 'mail/write', titles.write, 'edit'),
        page(`/send/${id}/drafts`, 'mail/drafts', titles.drafts, 'drafts'),
        page(`/sendList/${id}`, 'mail/sent', titles.sent, 'send'),
      );
    }
    if (maySend && isFirstUser(user.id)) {
      children.push(page(`/send/${id}/templateSet`, 'mail/template', titles.template, 'template'));
    }
    return {
      name: `Mail${id}`,
      path: key,
      component: 'ParentView',
      redirect: 'noRedirect',
      alwaysShow: true,
      hidden: false,
      meta: { title: name, icon: 'mailbox' },
      children,
    };
  });
  return groups.length === 1 ? groups.flatMap((group) => group.children) : groups;
}
