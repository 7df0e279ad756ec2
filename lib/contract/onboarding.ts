import * as z from 'zod';
import { call, nothing, permission } from './call';
import { entryDocument } from './entry';
import { entryDraft } from './entry-form';
import { ENTRY_STATES } from './entry-states';
import { day, id, line, mailAddress, pageOf, paging, requiredLine, time, version } from './fields';
import { jobTerms, namedTerms } from './job-terms';
import { jobFields } from './staff-fields';

/** It opens all that new hires fill in, with their documents. */
export const MANAGE_ENTRIES = 'organization:entry:manage';

const ENTRIES_PATH = '/organization/entries';
export const pathOfEntry = (entryId: number | string): string => `${ENTRIES_PATH}/${entryId}`;

const manages = permission(MANAGE_ENTRIES);

export const entryRow = z.object({
  id,
  name: z.string(),
  email: z.string(),
  deptName: z.string(),
  postName: z.string(),
  startDate: day,
  state: z.enum(ENTRY_STATES),
  createDate: time,
});

export const listEntries = call('GET /entry/page', {
  summary: 'New hires for departments in scope. Without a state, those who are on their way',
  access: manages,
  request: z.object({
    keyword: line(100).optional(),
    state: z.enum([...ENTRY_STATES, 'all']).optional(),
    ...paging,
  }),
  reply: pageOf(entryRow),
  bundledOnly: true,
});

export const ENTRY_ACTIONS = [
  'edit',
  'resend',
  'return',
  'approve',
  'join',
  'end',
  'reveal',
] as const;

export const entry = entryRow.extend({
  version,
  mobile: z.string(),
  terms: namedTerms,
  linkExpiresAt: time,
  invitedBy: z.string(),
  /** Why it was returned, or ended. */
  reason: z.string(),
  consentDate: time.nullable(),
  /** Once it has been submitted, with its numbers masked. */
  form: entryDraft.optional(),
  documents: z.array(entryDocument),
  /** Whoever already has this ID number. */
  known: z
    .object({
      id,
      name: z.string(),
      staffNo: z.string(),
      leaveDate: z.string(),
      hasLeft: z.boolean(),
    })
    .optional(),
  /** For joining. */
  suggested: z.object({ loginName: z.string(), staffNo: z.string(), email: z.string() }).optional(),
  userId: id.nullable(),
  contractId: id.nullable(),
  checklistId: id.nullable(),
  actions: z.array(z.enum(ENTRY_ACTIONS)),
});

export const getEntry = call('GET /entry/detail/{id}', {
  summary: 'One new hire',
  access: manages,
  request: z.object({ id }),
  reply: entry,
  bundledOnly: true,
});

export const invitation = z.object({
  name: jobFields.shape.name,
  email: mailAddress,
  mobile: jobFields.shape.mobile.default(''),
  terms: jobTerms,
});

export const inviteEntry = call('POST /entry/invite', {
  summary: 'Mail a new hire the link to their form. An accepted offer does this by itself',
  access: manages,
  request: invitation,
  reply: z.object({ id }),
  bundledOnly: true,
});

const current = z.object({ id, version });

export const updateEntry = call('PUT /entry/update', {
  summary: 'Change the terms or the address. A new address gets a new link, and the old one ends',
  access: manages,
  request: current.extend({ email: mailAddress, terms: jobTerms }),
  reply: nothing,
  bundledOnly: true,
});

export const resendEntry = call('POST /entry/resend', {
  summary:
    'Mail a new link, and end the old one: to the form, or after joining, for a first password',
  access: manages,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const returnEntry = call('POST /entry/return', {
  summary: 'Send the form back with a reason, and a new link',
  access: manages,
  request: current.extend({ reason: requiredLine(500) }),
  reply: nothing,
  bundledOnly: true,
});

export const approveEntry = call('POST /entry/approve', {
  summary: 'Accept the form as it was read',
  access: manages,
  request: current,
  reply: nothing,
  bundledOnly: true,
});

export const joinEntry = call('POST /entry/join', {
  summary:
    'Make the staff record, account, leave grants, contract draft and checklist. A repeat changes nothing',
  access: manages,
  request: current.extend({
    loginName: jobFields.shape.loginName,
    staffNo: jobFields.shape.staffNo.default(''),
    email: jobFields.shape.email.default(''),
    /** The leaver who has this ID number, to confirm that they are the same person. */
    rehireId: id.optional(),
  }),
  reply: z.object({ userId: id }),
  bundledOnly: true,
});

export const endEntry = call('POST /entry/end', {
  summary: 'Say that they are not coming, which ends their link',
  access: manages,
  request: z.object({ id, state: z.enum(['withdrawn', 'noShow']), reason: line(500).default('') }),
  reply: nothing,
  bundledOnly: true,
});

export const revealEntry = call('POST /entry/reveal', {
  summary: "The form's whole ID and bank numbers, for a holder of the staff permission; audited",
  access: manages,
  request: z.object({ id }),
  reply: z.object({ idNumber: z.string(), bankAccount: z.string() }),
  bundledOnly: true,
});
