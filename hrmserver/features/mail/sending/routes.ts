import { eq } from 'drizzle-orm';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { notFound } from '@/hrmserver/platform/refusal';
import { describeFile, storeUpload } from '@/hrmserver/platform/storage/files';
import {
  checkMaySend,
  countSentMail,
  getSender,
  getSentMail,
  listSentMail,
  prepareForward,
  prepareReply,
  sendMail,
  uploadAttachment,
} from '@/lib/contract/mail-sending';
import { requireMailbox } from '../policy';
import { auditOutsider, joinAddresses, joinUrls, requireMail } from '../reading/find-mail';
import { sentMails } from './tables';
import { findSentPage, showSent } from './find-sent';
import { forwardSubject, quoteOf, replySubject } from './quote';
import { writeMail } from './write-mail';

export const sendingRoutes: Route[] = [
  handle(checkMaySend, async (caller) => {
    await requireMailbox(caller, 'send', { id: caller.input.id });
  }),

  handle(getSender, async (caller) => {
    const mailbox = await requireMailbox(caller, 'send', { id: caller.input.id });
    return {
      pid: mailbox.id,
      senderName: mailbox.senderName || mailbox.name,
      senderAddr: mailbox.address,
      smtpReady: mailbox.smtp !== null,
      maxAttachmentBytes: caller.settings.uploadLimits.mailAttachments,
    };
  }),

  handle(prepareReply, async (caller) => {
    await requireMailbox(caller, 'send', { id: caller.input.emailId });
    const mail = await requireMail(caller, caller.input);
    return {
      fromUserAddr: joinAddresses(mail.replyTo) || mail.fromAddress,
      subject: replySubject(mail.subject),
      content: quoteOf(mail, 'reply', caller),
    };
  }),

  handle(prepareForward, async (caller) => {
    await requireMailbox(caller, 'send', { id: caller.input.emailId });
    const mail = await requireMail(caller, caller.input);
    return {
      subject: forwardSubject(mail.subject),
      content: quoteOf(mail, 'forward', caller),
      attachment: joinUrls(mail.attachments),
      attachmentList: mail.attachments.map(describeFile),
    };
  }),

  handle(uploadAttachment, async (caller) =>
    describeFile(await storeUpload(caller, caller.uploads)),
  ),

  handle(sendMail, (caller) => writeMail(caller, caller.input)),

  handle(listSentMail, (caller) => findSentPage(caller, caller.input)),

  handle(countSentMail, async (caller) => {
    const mailbox = await requireMailbox(caller, 'send', { id: caller.input.emailId });
    return caller.db.$count(sentMails, eq(sentMails.mailboxId, mailbox.id));
  }),

  handle(getSentMail, async (caller) => {
    const [mail] = await caller.db
      .select()
      .from(sentMails)
      .where(eq(sentMails.id, caller.input.id));
    if (!mail) throw notFound({ zh: '邮件', en: 'message' });
    await auditOutsider(caller, await requireMailbox(caller, 'send', { id: mail.mailboxId }));
    return { ...only(await showSent(caller, [mail])), content: mail.html };
  }),
];
