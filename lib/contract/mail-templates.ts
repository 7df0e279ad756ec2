import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import { call, nothing, permission } from './call';
import { id, line, pageOf, paging, requiredLine, rule, time, version } from './fields';
import { attachmentEntry } from './mail';

const mayList = permission('mail:template:list');
const mayEdit = permission('mail:template:edit');

export const MAX_TEMPLATE_FILES = 20;
const MAX_TEMPLATE_BYTES = 10 * MB;

export const mailTemplateForm = z.object({
  /** What a host page passes to choose it. */
  templateType: requiredLine(50).refine(
    (text) => /^[\w.-]*$/.test(text),
    rule({
      zh: '只能包含字母、数字、点、下划线和短横线',
      en: 'May hold only letters, digits, dots, underscores and hyphens',
    }),
  ),
  name: requiredLine(50),
  /** The mailbox that it is sent from, and so answered to. */
  emailId: id,
  subject: line(200).default(''),
  /** HTML. Here and in `subject`, `{{key}}` is a variable and `{{?what}}` a blank to fill in. */
  content: z.string().default(''),
  /** The addresses of its attachments. */
  attachments: z.array(line(2000)).max(MAX_TEMPLATE_FILES).default([]),
});

export const mailTemplateRow = z.object({
  id,
  templateType: z.string(),
  name: z.string(),
  /** Null until a mailbox is chosen, and after that mailbox is removed. */
  emailId: id.nullable(),
  emailName: z.string(),
  senderAddr: z.string(),
  subject: z.string(),
  updateDate: time,
  version,
});

export const listMailTemplates = call('GET /email/template/page', {
  summary: 'A page of the templates for external mail',
  access: mayList,
  bundledOnly: true,
  request: z.object({ ...paging, keyword: line(50).optional() }),
  reply: pageOf(mailTemplateRow),
});

export const getMailTemplate = call('GET /email/template/get', {
  summary: 'One template, with its text',
  access: mayList,
  bundledOnly: true,
  request: z.object({ id }),
  reply: mailTemplateRow.extend({ content: z.string(), attachmentList: z.array(attachmentEntry) }),
});

export const getMailTemplateOptions = call('GET /email/template/options', {
  summary: 'The variables that a template may use, and the mailboxes that this person may name',
  access: mayList,
  bundledOnly: true,
  reply: z.object({
    variables: z.array(z.object({ key: z.string(), label: z.string(), sample: z.string() })),
    mailboxes: z.array(
      z.object({ id, emailName: z.string(), senderName: z.string(), senderAddr: z.string() }),
    ),
  }),
});

export const createMailTemplate = call('POST /email/template/create', {
  summary: 'Add a template',
  access: mayEdit,
  bundledOnly: true,
  request: mailTemplateForm,
  maxBodyBytes: MAX_TEMPLATE_BYTES,
  reply: z.object({ id }),
});

export const updateMailTemplate = call('PUT /email/template/update', {
  summary: 'Change a template',
  access: mayEdit,
  bundledOnly: true,
  request: mailTemplateForm.extend({ id, version }),
  maxBodyBytes: MAX_TEMPLATE_BYTES,
  reply: nothing,
});

export const deleteMailTemplate = call('DELETE /email/template/delete', {
  summary: 'Delete a template. Mail that was sent with it stays on record',
  access: mayEdit,
  bundledOnly: true,
  request: z.object({ id }),
  reply: nothing,
});
