import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import { call, nothing, signedIn } from './call';
import { id, line, mailPaging, pageOf, time } from './fields';
import { attachmentEntry, mailboxSender, tableName } from './mail';
import { deliveryStatus } from './outbox';
import { storedFile } from './storage';

export const checkMaySend = call('GET /sendInfo/replyAuthor/{id}', {
  summary: 'Succeeds when this person may send from the mailbox with this id',
  access: mailboxSender,
  request: z.object({ id }),
  reply: nothing,
});

export const getSender = call('GET /sendInfo/getSender/{id}', {
  summary: 'The name and address that the mailbox with this id sends under',
  access: mailboxSender,
  request: z.object({ id }),
  reply: z.object({
    /** The mailbox's id. */
    pid: id,
    senderName: z.string(),
    senderAddr: z.string(),
    /** False when the mailbox has no SMTP account, and so cannot send. */
    smtpReady: z.boolean().optional(),
    maxAttachmentBytes: z.number().optional(),
    maxImageBytes: z.number().optional(),
  }),
});

const original = z.object({ id, tableName, emailId: id });

export const prepareReply = call('GET /sendData/reply', {
  summary: 'Recipient, subject and quoted text for a reply',
  access: mailboxSender,
  request: original,
  reply: z.object({
    fromUserAddr: z.string(),
    subject: z.string(),
    content: z.string(),
    /** For a reply to all: who else the original went to, without this mailbox. */
    otherTo: z.string().optional(),
    otherCc: z.string().optional(),
  }),
});

export const prepareForward = call('GET /sendData/forward', {
  summary: 'Subject, quoted text and attachments for a forward',
  access: mailboxSender,
  request: original,
  reply: z.object({
    subject: z.string(),
    content: z.string(),
    attachment: z.string(),
    attachmentList: z.array(attachmentEntry).optional(),
  }),
});

export const uploadAttachment = call('POST /storage/mailFile', {
  summary: 'Store a file for a mail that is being written',
  access: signedIn,
  upload: 'mailAttachments',
  reply: storedFile,
});

export const recipientStatus = z.object({
  address: z.string(),
  status: deliveryStatus,
  /** What the mail server said, when it has not taken the mail. */
  error: z.string(),
});

export const outgoingMail = z.object({
  emailId: id,
  subject: line(900).default(''),
  senderName: line(100).default(''),
  /** The bundled server always sends as the mailbox's own address. */
  senderAddr: line(254).optional(),
  /** HTML. */
  content: z.string().default(''),
  /** Joined by semicolons, as is `ccPerson`. */
  toPerson: line(100_000).default(''),
  ccPerson: line(100_000).default(''),
  /** Ids of uploads, joined by commas. */
  attachmentIds: line(2000).default(''),
  /** Addresses of uploaded or forwarded files, joined by `|`. */
  attachments: line(200_000).default(''),
  /** 1 sends one mail to everyone, 0 a separate mail to each. */
  sendFlag: z.literal([0, 1, '0', '1']).default(1),
  /** The received message that this answers. Without it, the quote in `content` tells. */
  replyToId: id.optional(),
  /** Any text that is new for each mail written; a request that repeats it sends nothing more. */
  requestKey: line(100).optional(),
});

export const sendMail = call('POST /sendData/saveSendData', {
  summary: 'Send a mail. It fails when nobody can get it; else `recipients` says who has it so far',
  access: mailboxSender,
  request: outgoingMail,
  // Pasted pictures travel inside `content`, as base64.
  maxBodyBytes: 40 * MB,
  reply: z.object({ id: id.optional(), recipients: z.array(recipientStatus).optional() }),
});

export const sentMailRow = z.object({
  id,
  toPerson: z.string(),
  ccPerson: z.string(),
  subject: z.string(),
  createByName: z.string(),
  createDate: time,
  senderName: z.string(),
  emailAdress: z.string(),
  attachments: z.string(),
  /** `sent` once everyone has it; otherwise the state that most needs attention. */
  status: deliveryStatus.optional(),
  recipients: z.array(recipientStatus).optional(),
});

export const listSentMail = call('POST /sendData/findQueryList', {
  summary: 'A page of the mail sent from a mailbox',
  access: mailboxSender,
  request: z.object({
    ...mailPaging,
    emailId: id,
    subject: line(200).optional(),
    toPerson: line(254).optional(),
    createByName: line(64).optional(),
    /** 1 for mail that someone has not had. An existing server ignores it. */
    undelivered: z.literal([1, '1']).optional(),
    /** `create_date desc`, the default, or `create_date asc`. */
    orderBy: line(50).optional(),
  }),
  reply: pageOf(sentMailRow),
  live: true,
});

export const countSentMail = call('POST /sendData/getHasSendCount', {
  summary: 'How many mails the sent list of a mailbox holds',
  access: mailboxSender,
  request: z.object({ emailId: id }),
  reply: z.number(),
  live: true,
});

export const sentMail = sentMailRow.extend({
  content: z.string(),
  attachmentList: z.array(attachmentEntry).optional(),
  /** 0 when it went separately to several. */
  sendFlag: z.number().optional(),
  replyToId: id.optional(),
});

export const getSentMail = call('GET /sendData/{id}', {
  summary: 'One sent mail',
  access: mailboxSender,
  request: z.object({ id }),
  reply: sentMail,
  live: true,
});

export const retrySentMail = call('POST /sendData/retry', {
  summary: 'Send a mail again to one who has not had it, or to all for whom it failed or waits',
  access: mailboxSender,
  request: z.object({ id, address: line(254).optional() }),
  reply: z.object({ recipients: z.array(recipientStatus) }),
  bundledOnly: true,
});
