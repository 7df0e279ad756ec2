import { and, eq, getTableColumns, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { describeFile, findFilesOf } from '@/hrmserver/platform/storage/files';
import type { Page } from '@/lib/contract/fields';
import {
  createMailTemplate,
  deleteMailTemplate,
  getMailTemplate,
  getMailTemplateOptions,
  listMailTemplates,
  updateMailTemplate,
  type mailTemplateRow,
} from '@/lib/contract/mail-templates';
import { isInUse, mailboxes } from '../../mail/public';
import { isSendableBy, MAIL_TEMPLATE } from '../policy';
import { mailTemplates } from '../tables';
import { allVariables } from '../variables';
import { addTemplate, changeTemplate, removeTemplate, requireTemplate } from './save-template';

async function findTemplatePage(
  { db, clock }: SignedIn,
  where: SQL | undefined,
  paging: { page: number; limit: number },
): Promise<Page<z.output<typeof mailTemplateRow>>> {
  const { html, ...template } = getTableColumns(mailTemplates);
  const rows = db
    .select({ template, mailbox: mailboxes })
    .from(mailTemplates)
    .leftJoin(mailboxes, and(eq(mailboxes.id, mailTemplates.mailboxId), isInUse))
    .where(where)
    .orderBy(mailTemplates.id);
  return mapPage(await readPage(rows, db.$count(mailTemplates, where), paging), (row) => ({
    ...row.template,
    emailId: row.mailbox?.id ?? null,
    emailName: row.mailbox?.name ?? '',
    senderAddr: row.mailbox?.address ?? '',
    updateDate: clock.format(row.template.updatedAt),
  }));
}

export const templateRoutes: Route[] = [
  handle(listMailTemplates, (caller) => {
    const { name, templateType, subject } = mailTemplates;
    const where = contains(caller.input.keyword, name, templateType, subject);
    return findTemplatePage(caller, where, caller.input);
  }),

  handle(getMailTemplate, async (caller) => {
    const { id, html } = await requireTemplate(caller.db, caller.input.id);
    const { list } = await findTemplatePage(caller, eq(mailTemplates.id, id), {
      page: 1,
      limit: 1,
    });
    const files = (await findFilesOf(caller.db, MAIL_TEMPLATE, [id], 'attachment')).get(id) ?? [];
    return { ...only(list), content: html, attachmentList: files.map(describeFile) };
  }),

  handle(getMailTemplateOptions, async (caller) => {
    const { db, user, locale } = caller;
    const sendable = await isSendableBy(db, user);
    const found = await db.select().from(mailboxes).where(sendable).orderBy(mailboxes.id);
    return {
      variables: allVariables(caller).map(({ key, label, sample }) => ({
        key,
        label: label[locale],
        sample: sample[locale],
      })),
      mailboxes: found.map(({ id, name, senderName, address }) => ({
        id,
        emailName: name,
        senderName: senderName || name,
        senderAddr: address,
      })),
    };
  }),

  handle(createMailTemplate, (caller) => addTemplate(caller, caller.input)),

  handle(updateMailTemplate, (caller) => changeTemplate(caller, caller.input)),

  handle(deleteMailTemplate, (caller) => removeTemplate(caller, caller.input.id)),
];
