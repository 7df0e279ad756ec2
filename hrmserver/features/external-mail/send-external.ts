import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { hostReferences, type sendExternalMail } from '@/lib/contract/external-mail';
import { outgoingMail } from '@/lib/contract/mail-sending';
import { outsiderSendAction, requireMailbox, sendFrom } from '../mail/public';
import { chooseTemplate, findUsableTemplates } from './choose-template';
import { externalMails } from './tables';

export async function sendExternal(
  caller: SignedIn,
  form: z.output<typeof sendExternalMail.request>,
): Promise<z.output<typeof sendExternalMail.reply>> {
  const template = await chooseTemplate(
    caller,
    await findUsableTemplates(caller),
    form.templateType,
  );
  const mailbox = await requireMailbox(caller, 'send', { id: template.mailboxId });
  const about = { ...hostReferences.parse(form), templateName: template.name };
  const outgoing = outgoingMail.parse({ ...form, emailId: mailbox.id });
  return sendFrom(caller, mailbox, outgoing, async (tx, mail) => {
    await tx.insert(externalMails).values({ ...about, mailId: mail.id });
    if (!mailbox.isMember) await audit(tx, caller, outsiderSendAction, { target: mailbox.address });
  });
}
