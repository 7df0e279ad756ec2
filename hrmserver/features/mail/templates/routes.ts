import { eq, sql } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Db } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import { badValue, forbidden } from '@/hrmserver/platform/refusal';
import { attachFiles } from '@/hrmserver/platform/storage/files';
import { isFirstUser } from '@/lib/common/permissions';
import {
  getSendInfo,
  getSendTemplate,
  saveSendInfo,
  saveSendTemplate,
} from '@/lib/contract/mail-send-template';
import { findMailboxFor, requireMailbox } from '../policy';
import { gatherText } from '../sending/gather-content';
import { mailboxes, type Mailbox } from '../tables';
import { sendTemplates } from './tables';

/** Owns a template's pictures, by the mailbox's id. Old ones stay, since drafts may show them. */
export const SEND_TEMPLATE = 'send-template';

export const templateAction: AuditAction = {
  name: 'mail.changeTemplate',
  label: { zh: '修改发信模板', en: "Changed a mailbox's template" },
  fields: { senderName: { zh: '发件人名称', en: 'Sender name' } },
};

export async function mayReadTemplateFile(db: Db, user: User, id: number): Promise<boolean> {
  return (await findMailboxFor(db, user, 'send', { id })) !== undefined;
}

function requireFirstUser(caller: SignedIn, id: number): Promise<Mailbox> {
  if (isFirstUser(caller.user.id)) return requireMailbox(caller, 'send', { id });
  throw forbidden({
    zh: '只有系统管理员（admin）可以配置模板',
    en: 'Only the first account, admin, sets templates',
  });
}

export const templateRoutes: Route[] = [
  handle(getSendTemplate, async (caller) => {
    const { id: emailId } = await requireMailbox(caller, 'send', { id: caller.input.id });
    const [template] = await caller.db
      .select()
      .from(sendTemplates)
      .where(eq(sendTemplates.mailboxId, emailId));
    return { id: template?.id, emailId, tmpContent: template?.html ?? '' };
  }),

  handle(saveSendTemplate, async (caller) => {
    const mailbox = await requireFirstUser(caller, caller.input.emailId);
    const { html, pictures } = await gatherText(caller, caller.input.tmpContent);
    return caller.db.transaction(async (tx) => {
      await attachFiles(tx, caller, { kind: SEND_TEMPLATE, id: mailbox.id }, pictures);
      await audit(tx, caller, templateAction, { target: mailbox.address });
      const saved = await tx
        .insert(sendTemplates)
        .values({ mailboxId: mailbox.id, html })
        .onConflictDoUpdate({ target: sendTemplates.mailboxId, set: { html } })
        .returning({ id: sendTemplates.id });
      return only(saved).id;
    });
  }),

  handle(getSendInfo, async (caller) => {
    const { id, senderName, address } = await requireMailbox(caller, 'send', caller.input);
    return { id, pid: id, senderName, senderAddr: address };
  }),

  handle(saveSendInfo, async (caller) => {
    const { pid, senderName, senderAddr } = caller.input;
    const mailbox = await requireFirstUser(caller, pid);
    if (senderAddr && senderAddr.toLowerCase() !== mailbox.address.toLowerCase()) {
      throw badValue('senderAddr', {
        zh: '发件地址就是邮箱自己的地址，请在邮箱管理中修改',
        en: 'A mailbox sends under its own address; change that under Mailboxes',
      });
    }
    await caller.db.transaction(async (tx) => {
      await tx
        .update(mailboxes)
        .set({ senderName, version: sql`${mailboxes.version} + 1` })
        .where(eq(mailboxes.id, pid));
      await audit(tx, caller, templateAction, {
        target: mailbox.address,
        before: { senderName: mailbox.senderName },
        after: { senderName },
      });
    });
  }),
];
