import { eq } from 'drizzle-orm';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { forbidden, refused } from '@/hrmserver/platform/refusal';
import { mailboxes } from '../mail/public';
import { isSendableBy } from './policy';
import { mailTemplates } from './tables';

export interface UsableTemplate {
  id: number;
  templateType: string;
  name: string;
  mailboxId: number;
}

export async function findUsableTemplates({ db, user }: SignedIn): Promise<UsableTemplate[]> {
  const { id, templateType, name } = mailTemplates;
  return db
    .select({ id, templateType, name, mailboxId: mailboxes.id })
    .from(mailTemplates)
    .innerJoin(mailboxes, eq(mailboxes.id, mailTemplates.mailboxId))
    .where(await isSendableBy(db, user))
    .orderBy(id);
}

/** A type that no template has gets the person's first, so that a host's own codes block nothing. */
export async function chooseTemplate(
  { db }: SignedIn,
  usable: UsableTemplate[],
  templateType: string,
): Promise<UsableTemplate> {
  const chosen = usable.find((template) => template.templateType === templateType);
  if (chosen) return chosen;

  const [asked] = await db
    .select({ name: mailTemplates.name, removedAt: mailboxes.removedAt, mailboxId: mailboxes.id })
    .from(mailTemplates)
    .leftJoin(mailboxes, eq(mailboxes.id, mailTemplates.mailboxId))
    .where(eq(mailTemplates.templateType, templateType));
  if (asked && (asked.mailboxId === null || asked.removedAt)) {
    throw refused({
      zh: `模板“${asked.name}”还没有发件邮箱，请管理员在“邮件模板”中选择`,
      en: `The template “${asked.name}” has no mailbox yet; an administrator chooses one under Mail templates`,
    });
  }
  if (asked) {
    throw forbidden({
      zh: '您没有使用该模板的发件邮箱发信的权限，请联系管理员',
      en: "You may not send from this template's mailbox; ask an administrator",
    });
  }
  if (usable[0]) return usable[0];
  throw forbidden({
    zh: '没有您可以使用的邮件模板。请管理员为模板选择一个您可以发信的邮箱',
    en: 'No mail template is yours to use. An administrator can give one a mailbox that you may send from',
  });
}
