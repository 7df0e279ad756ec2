import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { only } from '@/hrmserver/platform/database/queries';
import { hooksOf } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { MailOccasion } from '@/hrmserver/platform/mailer/variables';
import { describeFile, fileUrl, findFilesOf } from '@/hrmserver/platform/storage/files';
import { escapeHtml } from '@/lib/common/escape-html';
import { splitAddresses } from '@/lib/common/mail-address';
import { fillTemplate } from '@/lib/common/template-variables';
import type { getNeedInfo } from '@/lib/contract/external-mail';
import { URL_SEPARATOR } from '@/lib/contract/mail';
import { requireMailbox } from '../mail/public';
import { chooseTemplate, findUsableTemplates } from './choose-template';
import { MAIL_TEMPLATE } from './policy';
import { mailTemplates } from './tables';
import { allVariables } from './variables';

/** Where two features know a variable, the higher one's value holds. */
async function valuesFor(caller: SignedIn, occasion: MailOccasion): Promise<Map<string, string>> {
  const values = new Map<string, string>();
  for (const source of hooksOf(caller.modules, 'mailVariables')) {
    for (const [key, value] of Object.entries(await source.valuesFor(caller, occasion))) {
      if (value) values.set(key, value);
    }
  }
  return values;
}

export async function startMail(
  caller: SignedIn,
  asked: z.output<typeof getNeedInfo.request>,
): Promise<z.output<typeof getNeedInfo.reply>> {
  const { db, locale } = caller;
  const templates = await findUsableTemplates(caller);
  const { id, mailboxId } = await chooseTemplate(caller, templates, asked.templateType);
  const mailbox = await requireMailbox(caller, 'send', { id: mailboxId });
  const template = only(await db.select().from(mailTemplates).where(eq(mailTemplates.id, id)));
  const files = (await findFilesOf(db, MAIL_TEMPLATE, [id], 'attachment')).get(id) ?? [];

  const senderName = mailbox.senderName || mailbox.name;
  const values = await valuesFor(caller, { ...asked, senderName, senderAddress: mailbox.address });
  const variables = allVariables(caller).map(({ key, label }) => ({
    key,
    label: label[locale],
    value: values.get(key),
    answers: Object.values(label),
  }));
  const subject = asked.subject
    ? { text: asked.subject, blanks: [] }
    : fillTemplate(template.subject, variables);
  const content = fillTemplate(template.html, variables, escapeHtml);

  return {
    emailSendInfo: { pid: mailbox.id, senderName, senderAddr: mailbox.address },
    toPerson: splitAddresses(asked.toPerson || (values.get('toPerson') ?? '')).join(';'),
    subject: subject.text,
    content: content.text,
    attachments: files.map(fileUrl).join(URL_SEPARATOR),
    attachmentList: files.map(describeFile),
    templateType: template.templateType,
    templates,
    blanks: [...new Set([...subject.blanks, ...content.blanks])],
    smtpReady: mailbox.smtp !== null,
    maxAttachmentBytes: caller.settings.uploadLimits.mailAttachments,
    maxImageBytes: caller.settings.uploadLimits.picture,
  };
}
