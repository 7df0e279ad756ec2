import type { Locale } from '@/lib/common/locale';
import { isFirstUser } from '@/lib/common/permissions';
import type { Read } from '@/lib/contract/call';
import type { mailbox } from '@/lib/contract/mail';
import type { menuRoute } from '@/lib/contract/menus';

type MenuRoute = Read<typeof menuRoute>;

const TITLES = {
  zh: { mail: '邮件', write: '写信', drafts: '草稿箱', sent: '已发送', template: '模板配置' },
  en: { mail: 'Mail', write: 'Write', drafts: 'Drafts', sent: 'Sent', template: 'Template' },
};

function page(path: string, title: string, icon: string): MenuRoute {
  return { path, hidden: false, meta: { title, icon } };
}

/** The mail directory, for a server whose menu doesn't list the mailboxes. */
export function mailMenu(
  mailboxes: Read<typeof mailbox>[],
  userId: string,
  locale: Locale,
): MenuRoute[] {
  if (mailboxes.length === 0) return [];
  const t = TITLES[locale];
  const children = mailboxes.flatMap(({ id, emailName, tableName, authorSendData }) => {
    const inbox = page(`/receive/${tableName}`, emailName, 'inbox');
    if (authorSendData !== '1') return [inbox];
    const suffix = mailboxes.length > 1 ? ` · ${emailName}` : '';
    return [
      inbox,
      page(`/send/${id}`, t.write + suffix, 'edit'),
      page(`/send/${id}/drafts`, t.drafts + suffix, 'drafts'),
      page(`/sendList/${id}`, t.sent + suffix, 'send'),
      ...(isFirstUser(userId)
        ? [page(`/send/${id}/templateSet`, t.template + suffix, 'template')]
        : []),
    ];
  });
  return [{ ...page('/mail', t.mail, 'mail'), alwaysShow: true, children }];
}
