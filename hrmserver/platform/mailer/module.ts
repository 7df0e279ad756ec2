import type * as z from 'zod';
import {
  getSystemSender,
  removeSystemSender,
  saveSystemSender,
  testSystemSender,
  type systemSenderForm,
} from '@/lib/contract/system-sender';
import { audit, type AuditAction } from '../audit/audit';
import { handle, type SignedIn } from '../http/route';
import type { Module } from '../module';
import { accountFromForm, showAccount, summariseAccount } from './mail-account';
import { sendSystemMail, systemMailChannel } from './system-mail';
import { findSystemSender, storeSystemSender, type SystemSender } from './system-sender';
import { systemSender } from './tables';

const changedAction: AuditAction = {
  name: 'sender.change',
  label: { zh: '修改系统发件邮箱', en: 'Changed the system sender' },
  fields: {
    name: { zh: '发件人名称', en: 'Sender name' },
    address: { zh: '发件地址', en: 'Address' },
    smtp: { zh: 'SMTP', en: 'SMTP' },
  },
};

async function senderFromForm(
  { db, cipher }: SignedIn,
  form: z.output<typeof systemSenderForm>,
): Promise<SystemSender> {
  const stored = await findSystemSender(db);
  const smtp = accountFromForm(cipher, 'smtp', form.smtp, stored?.smtp);
  return { name: form.senderName, address: form.senderAddr, smtp };
}

function replaceSender(caller: SignedIn, sender: SystemSender | undefined): Promise<void> {
  const summarise = (of?: SystemSender): Record<string, string> | undefined =>
    of && { name: of.name, address: of.address, smtp: summariseAccount(of.smtp) };
  return caller.db.transaction(async (tx) => {
    const before = await findSystemSender(tx);
    await (sender ? storeSystemSender(tx, sender) : tx.delete(systemSender));
    await audit(tx, caller, changedAction, {
      target: (sender ?? before)?.address ?? '',
      before: summarise(before),
      after: summarise(sender),
    });
  });
}

export const mailerModule: Module = {
  channels: [systemMailChannel],
  auditActions: [changedAction],
  menus: [
    {
      key: 'system.sender',
      parent: 'system',
      title: { zh: '系统发件邮箱', en: 'System sender' },
      path: 'mailSender',
      component: 'system/mailSender',
      icon: 'sender',
      sort: 70,
      permission: 'system:sender:edit',
    },
  ],
  routes: [
    handle(getSystemSender, async ({ db }) => {
      const sender = await findSystemSender(db);
      if (!sender) return { sender: null };
      const { name, address, smtp } = sender;
      return { sender: { senderName: name, senderAddr: address, smtp: showAccount(smtp) } };
    }),

    handle(saveSystemSender, async (caller) =>
      replaceSender(caller, await senderFromForm(caller, caller.input)),
    ),

    handle(removeSystemSender, (caller) => replaceSender(caller, undefined)),

    // Past the outbox on purpose: it tries settings that are not saved, and is never repeated.
    handle(testSystemSender, async (caller) => {
      const { input, locale } = caller;
      const outcome = await sendSystemMail(caller, await senderFromForm(caller, input), {
        to: input.to,
        subject: { zh: '测试邮件', en: 'Test mail' },
        paragraphs: [{ zh: '系统发件邮箱工作正常。', en: 'The system sender works.' }],
      });
      if (outcome.status !== 'sent') return { ok: false, message: outcome.error[locale] };
      const sent = { zh: `测试邮件已发往 ${input.to}`, en: `A test mail has gone to ${input.to}` };
      return { ok: true, message: sent[locale] };
    }),
  ],
};
