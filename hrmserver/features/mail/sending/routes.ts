import { eq } from 'drizzle-orm';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { describeFile, storeUpload } from '@/hrmserver/platform/storage/files';
import {
  checkMaySend,
  countSentMail,
  getSender,
  getSentMail,
  listSentMail,
  prepareForward,
  prepareReply,
  retrySentMail,
  sendMail,
  uploadAttachment,
} from '@/lib/contract/mail-sending';
import { requireMailbox } from '../policy';
import { joinUrls, requireMail } from '../reading/find-mail';
import { sentMails } from './tables';
import { findRecipients, findSentPage, requireSent, showSent } from './find-sent';
import { forwardSubject, quoteOf, replySubject } from './quote';
import { answerTo } from './recipients';
import { retryMail } from './retry-mail';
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
      maxImageBytes: caller.settings.uploadLimits.picture,
    };
  }),

  handle(prepareReply, async (caller) => {
    const from = await requireMailbox(caller, 'send', { id: caller.input.emailId });
    const mail = await requireMail(caller, caller.input);
    return {
      ...answerTo(mail, [from.address, mail.mailbox.address]),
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
    const mail = await requireSent(caller, caller.input.id);
    return { ...only(await showSent(caller, [mail])), content: mail.html };
  }),

  handle(retrySentMail, async (caller) => {
    const mail = await requireSent(caller, caller.input.id);
    await retryMail(caller, mail, caller.input.address);
    return { recipients: await findRecipients(caller, [mail.id]) };
  }),
];
