import * as z from 'zod';
import { call, nothing, policy, signedIn } from './call';
import {
  dayOrTime,
  id,
  line,
  mailPaging,
  MAX_PAGE_SIZE,
  pageOf,
  requiredLine,
  time,
} from './fields';

const mailboxReader = policy('a reader of the mailbox');
export const mailboxSender = policy('someone who may send from the mailbox');

/** The key of a mailbox in addresses and calls. It names no table. */
export const tableName = requiredLine(100);

/** Joins the addresses of a mail's files in `attachment` and `attachments`. */
export const URL_SEPARATOR = '|';

/** Ids joined by commas. A list of them will do too. */
export const joinedIds = z
  .union([z.string(), z.number(), z.array(z.union([z.string(), z.number()]))])
  .transform((given): (string | number)[] =>
    String(given)
      .split(',')
      .filter((one) => one.trim()),
  )
  .pipe(z.array(id).min(1).max(MAX_PAGE_SIZE));

/** How many of the messages that were on the mail server have been fetched. */
export const syncProgress = z.object({ done: z.number(), total: z.number() });

export const mailbox = z.object({
  id,
  emailName: z.string(),
  tableName: z.string(),
  /** "1" when this person may send from it. */
  authorSendData: z.string(),
  address: z.string().optional(),
  /** Why new mail is not arriving, while it is not. */
  syncError: z.string().optional(),
  /** While older mail is being fetched. */
  syncProgress: syncProgress.optional(),
  /** How many messages could not be fetched, and will be tried again. */
  postponed: z.number().optional(),
});

export const listMyMailboxes = call('GET /emailInfo/userEmailList', {
  summary: 'The mailboxes that this person reads',
  access: signedIn,
  reply: z.array(mailbox),
  live: true,
});

export const getOwnInbox = call('GET /indexMyEmail/url', {
  summary: "The address of the inbox for this person's own mail, or else of their first mailbox",
  access: signedIn,
  reply: z.string(),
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
  /** The names of the colleagues who have answered it. */
  answeredBy: z.array(z.string()).optional(),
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

const receivedMail = receivedMailRow.extend({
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

export const markMailRead = call('POST /moduleTab/markEmailRead', {
  summary: 'Mark messages as read or unread, for all who read the mailbox',
  access: mailboxReader,
  request: z.object({ ids: joinedIds, tableName, isRead: z.literal([0, 1, '0', '1']) }),
  reply: nothing,
  bundledOnly: true,
});

export const conversationEntry = z.object({
  /** Of a received or a sent mail, as `kind` says. */
  id,
  kind: z.enum(['received', 'sent']),
  /** The sender, or the colleague who wrote it. */
  name: z.string(),
  time,
  /** Empty for a sent mail, unless this person may send from the mailbox. */
  preview: z.string(),
  isRead: z.number(),
  /** The received message that a sent one answers. */
  answersId: id.optional(),
  actions: z.array(z.enum(['open'])),
});

export const getConversation = call('POST /moduleTab/emailConversation', {
  summary: "A message's conversation in its mailbox, received and sent, oldest first",
  access: mailboxReader,
  request: z.object({ id, tableName }),
  reply: z.object({ list: z.array(conversationEntry) }),
  live: true,
  bundledOnly: true,
});

export const downloadMail = call('GET /moduleTab/downloadEml', {
  summary: 'A message as an .eml file, byte for byte as it arrived',
  access: mailboxReader,
  request: z.object({ id, tableName }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const listProducts = call('GET /moduleTab/proFilter/{id}', {
  summary: 'The product codes that a mailbox offers for the filter `sqlContent`',
  access: mailboxReader,
  request: z.object({ id }),
  reply: z.object({ list: z.array(z.object({ id, prodCode: z.string(), subject: z.string() })) }),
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
