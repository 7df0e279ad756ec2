import * as z from 'zod';
import { call, nothing, permission } from './call';
import { CONTRACT_KINDS } from './contract-words';
import { id, pageOf, paging, requiredLine, time, version } from './fields';

export const EDIT_CONTRACT_TEMPLATES = 'organization:contract:template';
export const MOST_CONTRACT_TEMPLATES = 200;

const access = permission(EDIT_CONTRACT_TEMPLATES);

const wording = z.object({ kind: z.enum(CONTRACT_KINDS), html: z.string().min(1).max(200_000) });

export const contractTemplateForm = wording.extend({
  id: id.optional(),
  version: version.optional(),
  name: requiredLine(50),
  isOn: z.boolean().default(true),
});

export const contractTemplate = z.object({
  id,
  name: z.string(),
  kind: z.enum(CONTRACT_KINDS),
  isOn: z.boolean(),
  version,
  /** Goes up only when the text changes. */
  edition: z.number(),
});

export const listContractTemplates = call('GET /contractTemplate/page', {
  summary: 'The templates of contracts and certificates',
  access,
  request: z.object(paging),
  reply: pageOf(contractTemplate),
  bundledOnly: true,
});

export const getContractTemplate = call('GET /contractTemplate/get', {
  summary: 'A template with the text of one edition, by default its latest',
  access,
  request: z.object({ id, edition: version.optional() }),
  reply: contractTemplate.extend({
    html: z.string(),
    editions: z.array(z.object({ number: z.number(), savedBy: z.string(), savedAt: time })),
  }),
  bundledOnly: true,
});

export const saveContractTemplate = call('POST /contractTemplate/save', {
  summary:
    'Add or change a template. A changed text is a new edition, and frozen files keep theirs',
  access,
  request: contractTemplateForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const previewContractTemplate = call('POST /contractTemplate/preview', {
  summary: 'A text as a PDF in base64, with its variables marked',
  access,
  request: wording,
  reply: z.object({ pdf: z.string() }),
  bundledOnly: true,
});

export const deleteContractTemplate = call('POST /contractTemplate/delete', {
  summary: 'Delete a template that nothing was made from',
  access,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
