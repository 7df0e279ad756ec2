/** The company's seals, the templates of positions for them, and its signing certificate. */
import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import { id, integer, pageOf, paging, person, requiredLine, time, version } from './fields';

export const MANAGE_SEALS = 'approve:seal:manage';
export const MOST_SEALS = 200;
export const MOST_TEMPLATES = 200;

export const SEAL_KINDS = [
  'official',
  'contract',
  'finance',
  'invoice',
  'hr',
  'representative',
  'other',
] as const;
export type SealKind = (typeof SEAL_KINDS)[number];

const access = permission(MANAGE_SEALS);
const millimetres = integer(10, 80);

export const sealForm = z.object({
  name: requiredLine(60),
  kind: z.enum(SEAL_KINDS),
  entityId: id.nullish(),
  /** They stamp with it and lend it, for anyone but themselves. */
  keeperIds: z.array(id).min(1).max(10),
  widthMm: millimetres,
  heightMm: millimetres,
  isOn: z.boolean().default(true),
});

export const seal = z.object({
  id,
  version,
  name: z.string(),
  kind: z.enum(SEAL_KINDS),
  entityId: id.nullish(),
  entityName: z.string(),
  keepers: z.array(person),
  widthMm: z.number(),
  heightMm: z.number(),
  isOn: z.boolean(),
  /** A small, struck-through picture, as a `data:` address. Without one it cannot stamp a PDF. */
  preview: z.string(),
  /** The day by which it is to come back, while it is on loan. */
  outUntil: z.string(),
});

export const listSeals = call('GET /seal/page', {
  summary: 'A page of the seals that are in use; for their manager, the others too',
  access: signedIn,
  request: z.object(paging),
  reply: pageOf(seal),
  bundledOnly: true,
});

export const createSeal = call('POST /seal/create', {
  summary: 'Register a seal',
  access,
  request: sealForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateSeal = call('PUT /seal/update', {
  summary: 'Change a seal. Once a PDF has been submitted for it, its size stays',
  access,
  request: sealForm.extend({ id, version }),
  reply: nothing,
  bundledOnly: true,
});

export const setSealPicture = call('POST /seal/picture', {
  summary: 'Give a seal its picture, until a PDF has been submitted for it. No call gives it back',
  access,
  upload: 'picture',
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteSeal = call('DELETE /seal/delete', {
  summary: 'Delete a seal that was never asked for',
  access,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const fraction = z.number().min(0).max(1);

export const TEMPLATE_PAGES = ['first', 'last', 'every'] as const;

const preset = z.object({ on: z.enum(TEMPLATE_PAGES), x: fraction, y: fraction });
export type Preset = z.output<typeof preset>;

export const templateForm = z.object({
  name: requiredLine(60),
  spots: z.array(preset).max(20),
  /** How far down the right edge a cross-page seal goes, if there is one. */
  straddle: fraction.nullish(),
});

export const template = templateForm.extend({ id, version, name: z.string() });

export const listTemplates = call('GET /sealTemplate/page', {
  summary: 'A page of the templates of positions',
  access: signedIn,
  request: z.object(paging),
  reply: pageOf(template),
  bundledOnly: true,
});

export const createTemplate = call('POST /sealTemplate/create', {
  summary: 'Add a template of positions',
  access,
  request: templateForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateTemplate = call('PUT /sealTemplate/update', {
  summary: 'Change a template. Requests that began from it keep their positions',
  access,
  request: templateForm.extend({ id, version }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteTemplate = call('DELETE /sealTemplate/delete', {
  summary: 'Delete a template',
  access,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const getSealSettings = call('GET /seal/settings', {
  summary: 'The signing certificates, and the legal entities',
  access,
  reply: z.object({
    entities: z.array(z.object({ id, name: z.string() })),
    /** One without an entity signs for every seal whose entity has none of its own. */
    certificates: z.array(
      z.object({ id, entityId: id.nullish(), subject: z.string(), validUntil: time }),
    ),
  }),
  bundledOnly: true,
});

export const setCertificate = call('POST /sealCertificate/set', {
  summary: 'Sign stamped files with this PKCS #12 file, in place of any before it',
  access,
  upload: 'picture',
  request: z.object({ entityId: id.nullish(), password: z.string().max(200).default('') }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteCertificate = call('DELETE /sealCertificate/delete', {
  summary: 'Stop signing with a certificate',
  access,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
