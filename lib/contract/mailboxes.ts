import * as z from 'zod';
import { call, nothing, permission } from './call';
import {
  id,
  line,
  mailAddress,
  pageOf,
  paging,
  person,
  requiredLine,
  time,
  version,
} from './fields';
import { syncProgress } from './mail';
import { connectionResult, mailServer, mailServerForm } from './mail-server';

/** A code for the inbox's product filter, and what it stands for. */
const product = z.object({ prodCode: requiredLine(100), subject: line(200).default('') });

export const mailboxSettings = z.object({
  id,
  emailName: z.string(),
  tableName: z.string(),
  address: z.string(),
  senderName: z.string(),
  imap: mailServer.nullable(),
  smtp: mailServer.nullable(),
  /** People who read it and may not send. */
  readers: z.array(person),
  /** People who read it and may send. */
  senders: z.array(person),
  products: z.array(product),
  /** `off` without an IMAP account; `waiting` until the first sync has ended. */
  syncStatus: z.enum(['off', 'waiting', 'ok', 'failing']),
  syncError: z.string(),
  syncProgress: syncProgress.optional(),
  lastSyncTime: time.nullable(),
  version,
});

export const listMailboxes = call('GET /emailInfo/', {
  summary: "The company's mailboxes",
  access: permission('mail:mailbox:list'),
  /** `keyword` is part of a name or an address. */
  request: z.object({ ...paging, keyword: line(100).optional() }),
  reply: pageOf(mailboxSettings),
});

export const getMailbox = call('GET /emailInfo/{id}', {
  summary: "One mailbox's settings",
  access: permission('mail:mailbox:list'),
  request: z.object({ id }),
  reply: mailboxSettings,
});

const peopleIds = z.array(id).max(1000).default([]);

export const mailboxForm = z.object({
  emailName: requiredLine(100),
  address: mailAddress,
  senderName: line(100).default(''),
  /** Without it, mail comes in by import alone. */
  imap: mailServerForm.nullish(),
  /** Without it, the mailbox cannot send. */
  smtp: mailServerForm.nullish(),
  readerIds: peopleIds,
  /** Senders read the mailbox too. */
  senderIds: peopleIds,
  /** Left out, they stay as they are. */
  products: z.array(product).max(200).optional(),
});

export const createMailbox = call('POST /emailInfo/create', {
  summary: 'Add a mailbox and begin to sync it',
  access: permission('mail:mailbox:edit'),
  request: mailboxForm,
  reply: z.object({ id, tableName: z.string() }),
});

export const updateMailbox = call('PUT /emailInfo/', {
  summary: 'Change a mailbox, and who reads and sends',
  access: permission('mail:mailbox:edit'),
  request: mailboxForm.extend({ id, version }),
  reply: nothing,
});

export const removeMailbox = call('POST /emailInfo/delete/{id}', {
  summary: 'Remove a mailbox from the portal. Nothing is deleted on the mail server',
  access: permission('mail:mailbox:edit'),
  request: z.object({ id }),
  reply: nothing,
});

export const testMailbox = call('POST /emailInfo/testConnection', {
  summary: "Sign in to the servers with these settings; `id` lends a saved mailbox's passwords",
  access: permission('mail:mailbox:edit'),
  request: mailboxForm.pick({ imap: true, smtp: true }).extend({ id: id.optional() }),
  reply: z.object({ imap: connectionResult.optional(), smtp: connectionResult.optional() }),
  bundledOnly: true,
});
