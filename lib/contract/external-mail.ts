import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import { call, policy } from './call';
import { id, line, mailPaging, pageOf } from './fields';
import { attachmentEntry } from './mail';
import { outgoingMail, sendMail, sentMail, sentMailRow } from './mail-sending';

const templateSender = policy("May send from the template's mailbox");

/** A host's own id or code. It is kept as given, whether or not it means anything here. */
const given = z
  .union([line(200), z.number()])
  .nullish()
  .transform((value) => String(value ?? ''));

/** What a mail is about, as the page that opened the screen put it. */
export const hostReferences = z.object({
  type: given,
  templateType: given,
  interviewerId: given,
  interviewinfoId: given,
  staffId: given,
  internId: given,
});

export const getNeedInfo = call('POST /email/external/getNeedInfo', {
  summary: 'A mail to start from: the template of this type, or else the first, filled in',
  access: templateSender,
  request: hostReferences.extend({
    toPerson: outgoingMail.shape.toPerson,
    /** Replaces the template's. */
    subject: outgoingMail.shape.subject,
  }),
  reply: z.object({
    emailSendInfo: z.object({ pid: id, senderName: z.string(), senderAddr: z.string() }),
    content: z.string(),
    /** Addresses joined by `|`. */
    attachments: z.string(),
    attachmentList: z.array(attachmentEntry).optional(),
    subject: z.string().optional(),
    toPerson: z.string().optional(),
    /** That of the template that was used. */
    templateType: z.string().optional(),
    /** All that this person may use. */
    templates: z.array(z.object({ templateType: z.string(), name: z.string() })).optional(),
    /** What is left to fill in. Each stands in the subject or text as `【label】`. */
    blanks: z.array(z.string()).optional(),
    smtpReady: z.boolean().optional(),
    maxAttachmentBytes: z.number().optional(),
    maxImageBytes: z.number().optional(),
  }),
});

export const sendExternalMail = call('POST /email/external/send', {
  summary: "Send a mail from its template's mailbox, and record what it was about",
  access: templateSender,
  request: outgoingMail
    .pick({
      subject: true,
      senderName: true,
      senderAddr: true,
      content: true,
      toPerson: true,
      ccPerson: true,
      attachmentIds: true,
      attachments: true,
      sendFlag: true,
      requestKey: true,
    })
    .extend({
      ...hostReferences.shape,
      /** The bundled server takes the mailbox from the template instead. */
      emailId: given,
    }),
  maxBodyBytes: 40 * MB,
  reply: sendMail.reply,
});

const recorded = {
  type: z.string().optional(),
  templateType: z.string().optional(),
  templateName: z.string().optional(),
  interviewerId: z.string().optional(),
  interviewinfoId: z.string().optional(),
  staffId: z.string().optional(),
  internId: z.string().optional(),
};

export const externalMailRow = sentMailRow.extend(recorded);

export const listExternalMail = call('POST /sentData/list', {
  summary: 'A page of the external mail sent from mailboxes that this person may send from',
  access: policy('Lists the mail of mailboxes that the person may send from'),
  request: hostReferences.extend({
    ...mailPaging,
    subject: line(200).optional(),
    toPerson: line(254).optional(),
    createByName: line(64).optional(),
  }),
  reply: pageOf(externalMailRow),
  live: true,
});

export const getExternalMail = call('POST /sentData/info', {
  summary: 'One external mail',
  access: policy('May send from the mailbox that it left from'),
  request: z.object({ id }),
  reply: sentMail.extend(recorded),
  live: true,
});
