import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import { call, nothing, policy } from './call';
import { id, line } from './fields';
import { mailboxSender } from './mail';

const firstUser = policy('the first account, user 1');

export const getSendTemplate = call('GET /sendTemplate/getTmp/{id}', {
  summary: 'The text that mail from the mailbox with this id starts with. No `id` until it is set',
  access: mailboxSender,
  request: z.object({ id }),
  reply: z.object({ id: id.optional(), emailId: id, tmpContent: z.string() }),
});

export const saveSendTemplate = call('POST /sendTemplate/saveTmp', {
  summary: "Set a mailbox's one template, and answer with its id",
  access: firstUser,
  request: z.object({ id: id.optional(), emailId: id, tmpContent: z.string().default('') }),
  maxBodyBytes: 15 * MB,
  reply: id,
});

export const getSendInfo = call('GET /sendInfo/getSendInfoByEmailId/{id}', {
  summary: 'The name and address that are set for the mailbox with this id to send under',
  access: mailboxSender,
  request: z.object({ id }),
  reply: z.object({ id, pid: id, senderName: z.string(), senderAddr: z.string() }),
});

export const saveSendInfo = call('POST /sendInfo/saveSendInfo', {
  summary: 'Set the name that the mailbox with the id `pid` sends under',
  access: firstUser,
  request: z.object({
    id: id.optional(),
    pid: id,
    senderName: line(64).default(''),
    /** The bundled server refuses any but the mailbox's own. */
    senderAddr: line(254).optional(),
  }),
  reply: nothing,
});
