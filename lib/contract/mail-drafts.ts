import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import { call, nothing, signedIn } from './call';
import { id, line, time, version } from './fields';
import { mailboxSender } from './mail';

export const MAX_DRAFTS = 500;

const draftKey = z.string().regex(/^[\w-]{1,64}$/);

/** As they were typed, so not all need be addresses. */
const addresses = z.array(z.string().max(10_000)).max(5000);

/** Everything on the compose screen. */
export const draftContent = z.object({
  to: addresses,
  cc: addresses,
  /** Each recipient is to get a mail of their own. */
  separately: z.boolean(),
  subject: z.string().max(10_000),
  senderName: z.string().max(10_000),
  /** HTML for the editor. */
  body: z.string(),
  /** HTML that the editor would damage. It follows the body, unchanged. */
  quote: z.string(),
  files: z
    .array(
      z.object({
        name: line(1000),
        url: line(4000),
        size: z.number().optional(),
        id: line(64).optional(),
      }),
    )
    .max(1000),
  replyToId: line(64).optional(),
});

export const draftRow = z.object({
  key: z.string(),
  subject: z.string(),
  toPerson: z.string(),
  updateTime: time,
});

export const listDrafts = call('GET /sendDraft/list', {
  summary: "This person's own drafts for a mailbox, the latest first",
  access: mailboxSender,
  request: z.object({ emailId: id }),
  reply: z.object({ list: z.array(draftRow) }),
  bundledOnly: true,
});

export const getDraft = call('GET /sendDraft/get', {
  summary: "One of this person's own drafts",
  access: mailboxSender,
  request: z.object({ emailId: id, key: draftKey }),
  reply: z.object({ content: draftContent, version: z.number() }),
  bundledOnly: true,
});

export const saveDraft = call('POST /sendDraft/save', {
  summary: 'Keep a draft under a key that the client chooses. To change one, send its `version`',
  access: mailboxSender,
  request: z.object({
    emailId: id,
    key: draftKey,
    version: version.optional(),
    content: draftContent,
  }),
  maxBodyBytes: 40 * MB,
  reply: z.object({ version: z.number() }),
  bundledOnly: true,
});

export const deleteDraft = call('POST /sendDraft/delete', {
  summary: "Throw away one of this person's own drafts",
  access: signedIn,
  request: z.object({ key: draftKey }),
  reply: nothing,
  bundledOnly: true,
});
