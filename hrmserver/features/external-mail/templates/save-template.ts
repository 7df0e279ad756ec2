import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Db } from '@/hrmserver/platform/database/database';
import { only, violates } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, notFound, stale } from '@/hrmserver/platform/refusal';
import { findReadableFile, keyInUrl } from '@/hrmserver/platform/storage/files';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { formatSize } from '@/lib/common/file-size';
import { findUnknownVariable, placeOf } from '@/lib/common/template-variables';
import type { mailTemplateForm, updateMailTemplate } from '@/lib/contract/mail-templates';
import { findMailboxFor, mailboxes, sanitise } from '../../mail/public';
import { MAIL_TEMPLATE } from '../policy';
import { mailTemplates, UNIQUE_TEMPLATE_TYPE, type MailTemplate } from '../tables';
import { allVariables } from '../variables';

type Form = z.output<typeof mailTemplateForm>;
type Values = Omit<MailTemplate, 'id' | 'version'>;

const fields = {
  templateType: { zh: '模板类型', en: 'Template type' },
  name: { zh: '名称', en: 'Name' },
  mailbox: { zh: '发件邮箱', en: 'Mailbox' },
  subject: { zh: '主题', en: 'Subject' },
};

export const templateActions = {
  add: {
    name: 'mailTemplate.add',
    label: { zh: '新增邮件模板', en: 'Added a mail template' },
    fields,
  },
  change: {
    name: 'mailTemplate.change',
    label: { zh: '修改邮件模板', en: 'Changed a mail template' },
    fields,
  },
  remove: {
    name: 'mailTemplate.delete',
    label: { zh: '删除邮件模板', en: 'Deleted a mail template' },
  },
} satisfies Record<string, AuditAction>;

export async function requireTemplate(db: Db, id: number): Promise<MailTemplate> {
  const [template] = await db.select().from(mailTemplates).where(eq(mailTemplates.id, id));
  if (!template) throw notFound({ zh: '模板', en: 'template' });
  return template;
}

function checkVariables(caller: SignedIn, field: 'subject' | 'content', template: string): void {
  const keys = allVariables(caller).map(({ key }) => key);
  const unknown = findUnknownVariable(template, keys);
  if (unknown === undefined) return;
  const place = placeOf(unknown.replace(/<[^>]*>/g, ''));
  throw badValue(field, {
    zh: `${place} 不是可用的变量，或只有一部分设置了格式。请删除后重新插入`,
    en: `${place} is not a variable, or only part of it is formatted. Delete it and insert it again`,
  });
}

/** Whoever edits a template speaks for its mailbox, both the old one and the new. */
async function checkMailbox({ db, user }: SignedIn, id: number): Promise<void> {
  if (await findMailboxFor(db, user, 'send', { id })) return;
  throw badValue('emailId', {
    zh: '只能使用您可以发信的邮箱',
    en: 'The mailbox must be one that you may send from',
  });
}

async function checkPresentMailbox(caller: SignedIn, { mailboxId }: MailTemplate): Promise<void> {
  if (mailboxId === null) return;
  const [present] = await caller.db.select().from(mailboxes).where(eq(mailboxes.id, mailboxId));
  if (!present?.removedAt) await checkMailbox(caller, mailboxId);
}

async function valuesOf(caller: SignedIn, form: Form): Promise<Values> {
  const { templateType, name, emailId } = form;
  await checkMailbox(caller, emailId);
  const subject = form.subject.replace(/\p{Cc}+/gu, ' ');
  const html = sanitise(form.content, { keepStyleSheets: false, resolvePicture: () => undefined });
  checkVariables(caller, 'subject', subject);
  checkVariables(caller, 'content', html);
  return { templateType, name, mailboxId: emailId, subject, html, updatedAt: caller.clock.now() };
}

async function filesOf(caller: SignedIn, form: Form): Promise<StoredFile[]> {
  const kept: StoredFile[] = [];
  for (const url of new Set(form.attachments)) {
    kept.push(await findReadableFile(caller, { key: keyInUrl(url) ?? '' }));
  }
  const limit = caller.settings.uploadLimits.mailAttachments;
  if (kept.reduce((sum, { size }) => sum + size, 0) <= limit) return kept;
  throw badValue('attachments', {
    zh: `附件合计不能超过 ${formatSize(limit)}`,
    en: `The attachments may come to ${formatSize(limit)} at most`,
  });
}

async function audited(db: Db, template: Values): Promise<Record<string, string | undefined>> {
  const { templateType, name, subject, mailboxId } = template;
  const [mailbox] = await db
    .select()
    .from(mailboxes)
    .where(eq(mailboxes.id, mailboxId ?? 0));
  return { templateType, name, subject, mailbox: mailbox?.address };
}

function explainTakenType(error: unknown): never {
  if (!violates(error, UNIQUE_TEMPLATE_TYPE)) throw error;
  throw badValue('templateType', {
    zh: '已有模板使用该类型',
    en: 'Another template has this type',
  });
}

export async function addTemplate(caller: SignedIn, form: Form): Promise<{ id: number }> {
  const values = await valuesOf(caller, form);
  const attached = await filesOf(caller, form);
  const adding = caller.db.transaction(async (tx) => {
    const { id } = only(await tx.insert(mailTemplates).values(values).returning());
    await setFilesOf(tx, caller, { kind: MAIL_TEMPLATE, id }, attached);
    const after = await audited(tx, values);
    await audit(tx, caller, templateActions.add, { target: values.name, after });
    return { id };
  });
  return adding.catch(explainTakenType);
}

export async function changeTemplate(
  caller: SignedIn,
  { id, version, ...form }: z.output<typeof updateMailTemplate.request>,
): Promise<void> {
  const template = await requireTemplate(caller.db, id);
  await checkPresentMailbox(caller, template);
  if (template.version !== version) throw stale();
  const values = await valuesOf(caller, form);
  const attached = await filesOf(caller, form);
  const changing = caller.db.transaction(async (tx) => {
    const changed = await tx
      .update(mailTemplates)
      .set({ ...values, version: version + 1 })
      .where(and(eq(mailTemplates.id, id), eq(mailTemplates.version, version)))
      .returning({ id: mailTemplates.id });
    if (changed.length === 0) throw stale();
    await setFilesOf(tx, caller, { kind: MAIL_TEMPLATE, id }, attached);
    const [before, after] = [await audited(tx, template), await audited(tx, values)];
    await audit(tx, caller, templateActions.change, { target: values.name, before, after });
  });
  await changing.catch(explainTakenType);
}

export async function removeTemplate(caller: SignedIn, id: number): Promise<void> {
  const template = await requireTemplate(caller.db, id);
  await checkPresentMailbox(caller, template);
  await caller.db.transaction(async (tx) => {
    await tx.delete(mailTemplates).where(eq(mailTemplates.id, id));
    await setFilesOf(tx, caller, { kind: MAIL_TEMPLATE, id }, []);
    await audit(tx, caller, templateActions.remove, { target: template.name });
  });
}
