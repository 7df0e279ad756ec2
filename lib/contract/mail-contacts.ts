import * as z from 'zod';
import { call, nothing, policy, signedIn } from './call';
import { id, integer, line, mailPaging, MAX_PAGE_SIZE, pageOf, requiredLine } from './fields';
import { mailboxSender } from './mail';

export const CONTACTS_PER_PAGE = 7;

export const listRecentContacts = call('GET /sendTopersonHistory/recentContractV2', {
  summary: 'Whom a mailbox has written to, the latest first',
  access: mailboxSender,
  request: z.object({
    emailId: id,
    /** Part of the address, or of a colleague's name. */
    toPersonAddr: line(254).optional(),
    pageStart: mailPaging.pageStart,
    pageSize: integer(1, MAX_PAGE_SIZE).default(CONTACTS_PER_PAGE),
  }),
  reply: pageOf(z.object({ toPersonAddr: z.string(), name: z.string().optional() })),
});

export const addressBook = z.object({
  list: z.array(z.string()),
  /** For those of the addresses that are a colleague's or a mailbox's. */
  names: z
    .array(z.object({ address: z.string(), name: z.string(), spelling: z.string() }))
    .optional(),
});

export const listKnownAddresses = call('GET /sendTopersonHistory/allUserEmail', {
  summary: "Addresses to suggest: the recent contacts of this person's mailboxes, then colleagues",
  access: signedIn,
  reply: addressBook,
});

export const listStaffAddresses = call('GET /sysUser/findAllUserEmail', {
  summary: 'The addresses of everyone who works here',
  access: signedIn,
  reply: addressBook,
});

export const listUnusableAddresses = call('GET /sysUser/findNoUseEmail', {
  summary: "Leavers' addresses, and those that bounced this person's or their mailboxes' mail",
  access: signedIn,
  reply: z.object({
    list: z.array(z.string()),
    reasons: z.array(z.object({ address: z.string(), reason: z.string() })).optional(),
  }),
  live: true,
});

export const clearUnusableMark = call('POST /sysUser/clearNoUseEmail', {
  summary: 'Say that an address which is marked unusable does work',
  access: policy('someone who may send from a mailbox, or whose own mail bounced'),
  request: z.object({ address: requiredLine(254) }),
  reply: nothing,
  bundledOnly: true,
});
