import { and, eq, inArray } from 'drizzle-orm';
import { ordered } from '@/hrmserver/platform/database/queries';
import type { SearchSource } from '@/hrmserver/platform/search/source';
import { findMailboxesOf } from '../policy';
import { mailboxes, receivedMails } from '../tables';
import { linkToMail } from './announce';
import { isKept, matching } from './filters';

/** Only the mailboxes that name the person, for an administrator too. */
export const mailSearch: SearchSource = {
  key: 'mail',
  label: { zh: '邮件', en: 'Mail' },
  icon: 'mail',
  async find(caller, words, limit) {
    const { db, user, clock, locale } = caller;
    const ids = (await findMailboxesOf(db, user)).map((mailbox) => mailbox.id);
    const rows = await db
      .select({ mail: receivedMails, key: mailboxes.key, name: mailboxes.name })
      .from(receivedMails)
      .innerJoin(mailboxes, eq(mailboxes.id, receivedMails.mailboxId))
      .where(
        and(
          inArray(receivedMails.mailboxId, ids),
          isKept,
          matching(caller, ids, { fullSearch: words.join(' ') }),
        ),
      )
      .orderBy(...ordered('desc', receivedMails.sentAt, receivedMails.id))
      .limit(limit);
    return rows.map(({ mail, key, name }) => ({
      title: mail.subject || { zh: '（无主题）', en: '(no subject)' }[locale],
      detail: [mail.fromName || mail.fromAddress, name].filter(Boolean).join(' · '),
      link: linkToMail(key, mail.id),
      time: clock.format(mail.sentAt),
    }));
  },
};
