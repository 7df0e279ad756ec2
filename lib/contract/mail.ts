import * as z from 'zod';
import { call, policy, signedIn } from './call';
import { dayOrTime, id, line, mailPaging, pageOf, requiredLine, time } from './fields';

export const mailboxReader = policy('a reader of the mailbox');
export const mailboxSender = policy('someone who may send from the mailbox');

/** The key of a mailbox in addresses and calls. It names no table. */
export const tableName = requiredLine(100);

/** Joins the addresses of a mail's files in `attachment` and `attachments`. */
export const URL_SEPARATOR = '|';

export const mailbox = z.object({
  id,
  emailName: z.string(),
  tableName: z.string(),
  /** "1" when this person may send from it. */
  authorSendData: z.string(),
  address: z.string().optional(),
  /** Why new mail is not arriving, while it is not. */
  syncError: z.string().optional(),
});

export const listMyMailboxes = call('GET /emailInfo/userEmailList', {
  summary: 'The mailboxes that this person reads',
  access: signedIn,
  reply: z.array(mailbox),
  live: true,
});

export const countUnread = call('POST /moduleTab/emailUnRead', {
  summary: 'How many messages of a mailbox are unread',
  access: mailboxReader,
  request: z.object({ tableName }),
  reply: z.number(),
  live: true,
});

export const attachmentEntry = z.object({ name: z.string(), url: z.string(), size: z.number() });

export const receivedMailRow = z.object({
  id,
  fromUserName: z.string(),
  fromUserAddr: z.string(),
  subject: z.string(),
  sendTime: time,
  /** 0 unread, 1 read. */
  isRead: z.number(),
  toPerson: z.string(),
  ccPerson: z.string(),
  attachment: z.string(),
  /** The first words of the text. */
  preview: z.string().optional(),
});

export const listReceivedMail = call('POST /moduleTab/emailDataList', {
  summary: 'A page of an inbox',
  access: mailboxReader,
  request: z.object({
    ...mailPaging,
    tableName,
    fromUserName: line(200).optional(),
    fromUserAddr: line(254).optional(),
    /** The subject has every one of these. */
    subjectList: z.array(line(200)).max(20).optional(),
    startDate: dayOrTime.optional(),
    endDate: dayOrTime.optional(),
    /** A product code, looked for in subject and text with spaces ignored. */
    sqlContent: line(200).optional(),
    /** Part of an attachment's name. */
    attachment: line(200).optional(),
    /** Words that are all somewhere in the sender, subject, text or attachment names. */
    fullSearch: line(200).optional(),
    /** `send_time desc`, the default, or `send_time asc`. */
    orderBy: line(50).optional(),
    /** 0 for unread mail alone, 1 for read. An existing server ignores it. */
    isRead: z.literal([0, 1, '0', '1']).optional(),
  }),
  reply: pageOf(receivedMailRow),
  live: true,
});

export const receivedMail = receivedMailRow.extend({
  /** HTML. The bundled server sanitises it; show it in a sandboxed frame all the same. */
  content: z.string(),
  /** Inline images are not listed. */
  attachmentList: z.array(attachmentEntry).optional(),
});

export const openReceivedMail = call('POST /moduleTab/emailInfoDetail', {
  summary: 'One message, which this marks as read',
  access: mailboxReader,
  request: z.object({ id, tableName }),
  reply: receivedMail,
});

export const importMail = call('POST /moduleTab/importEml', {
  summary: 'Add .eml or mbox files to an inbox',
  access: mailboxReader,
  upload: 'mailImport',
  request: z.object({ tableName }),
  /** `ids` has every message of the files, new or already there; `added` counts the new. */
  reply: z.object({ ids: z.array(id), added: z.number() }),
  bundledOnly: true,
});
