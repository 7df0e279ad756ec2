/** Using a seal: on a PDF, on paper, or on loan. Each use has the id of its approval request. */
import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import { submission } from './approvals';
import { call, nothing, policy, signedIn } from './call';
import { day, dayOrTime, id, integer, line, pageOf, paging, requiredLine, time } from './fields';
import { fraction, seal, template } from './seal-register';

export const SEAL_FORM_PATH = '/approve/components/stampOnline';
const USES_PATH = '/approve/liucheng/stampOnlineAudit';
export const pathOfUse = (useId: number | string): string => `${USES_PATH}/${useId}`;

export const LARGEST_PDF = 30 * MB;
export const MOST_SPOTS = 1000;

export const USE_TYPES = ['pdf', 'paper', 'loan'] as const;
export type UseType = (typeof USE_TYPES)[number];

/** What follows approval. `ready` waits for a keeper. */
export const KEEPER_STATES = ['ready', 'stamped', 'out', 'back', 'void'] as const;
export type KeeperState = (typeof KEEPER_STATES)[number];

export const USE_STATES = [
  'running',
  'returned',
  ...KEEPER_STATES,
  'rejected',
  'withdrawn',
  'cancelled',
] as const;
export type UseState = (typeof USE_STATES)[number];

const size = z.object({ width: z.number(), height: z.number() });
const spot = z.object({ page: z.int().min(1), x: fraction, y: fraction });
const file = z.object({ url: z.string(), name: z.string(), size: z.number() });

export const sealUseForm = z.object({
  type: z.enum(USE_TYPES),
  sealId: id,
  /** What the document is, or what the loan is for. */
  title: requiredLine(100),
  counterparty: line(100).default(''),
  note: line(2000).default(''),
  /** Of a paper document. */
  copies: integer(1, 999).default(1),
  /** Of a loan. */
  dueDate: day.nullish(),
  /** The PDF to stamp; for a paper document, a copy of it if there is one. */
  url: line(2000).default(''),
  spots: z.array(spot).max(MOST_SPOTS).default([]),
  /** How far down the right edge a cross-page seal goes, if there is one. */
  straddle: fraction.nullish(),
});

const useRow = z.object({
  id,
  number: z.string(),
  type: z.enum(USE_TYPES),
  title: z.string(),
  counterparty: z.string(),
  copies: z.number(),
  sealName: z.string(),
  userName: z.string(),
  state: z.enum(USE_STATES),
  createDate: time,
  dueDate: z.string(),
  isOverdue: z.boolean(),
  /** Who stamped it or lent the seal, and when. */
  keeperName: z.string(),
  doneAt: z.string(),
  backAt: z.string(),
  /** For a document that another area keeps, such as a contract: its page there. */
  areaPath: z.string(),
});

const inspected = z.object({
  pages: z.array(size),
  /** It has a digital signature, which stamping will break. */
  isSigned: z.boolean(),
});

export const sealUse = useRow.extend({
  ...inspected.shape,
  seal,
  note: z.string(),
  voidReason: z.string(),
  spots: z.array(spot),
  straddle: fraction.nullish(),
  original: file.optional(),
  result: file.optional(),
  /** SHA-256, in hex. */
  originalHash: z.string(),
  resultHash: z.string(),
  /** The subject of the certificate that signed the result. */
  signedAs: z.string(),
  actions: z.array(z.enum(['stamp', 'lend', 'takeBack', 'void'])),
});

export const getUseForm = call('GET /sealUse/form', {
  summary: "The seals and templates to choose from, and one of the caller's requests to start from",
  access: signedIn,
  request: z.object({ fromId: id.optional() }),
  reply: z.object({
    kindId: id,
    seals: z.array(seal),
    templates: z.array(template),
    from: sealUse.optional(),
  }),
  bundledOnly: true,
});

export const inspectPdf = call('POST /sealUse/inspect', {
  summary: 'The pages of a stored PDF, in points, or why it cannot be stamped',
  access: signedIn,
  request: z.object({ url: requiredLine(2000) }),
  reply: inspected,
  bundledOnly: true,
});

export const askForSeal = call('POST /sealUse/submit', {
  summary: 'Ask to use a seal, or resubmit a returned request',
  access: signedIn,
  request: submission.extend(sealUseForm.shape),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const USE_VIEWS = ['mine', 'waiting', 'log'] as const;

const useFilter = z.object({
  view: z.enum(USE_VIEWS).default('mine'),
  keyword: line(100).optional(),
  sealId: id.optional(),
  state: z.enum(USE_STATES).optional(),
  startDate: dayOrTime.optional(),
  endDate: dayOrTime.optional(),
});
export type UseFilter = z.output<typeof useFilter>;

export const listUses = call('GET /sealUse/page', {
  summary:
    "The caller's requests; what waits for them as a keeper; or the log of the seals that they keep or manage",
  access: signedIn,
  request: useFilter.extend(paging),
  reply: pageOf(useRow),
  bundledOnly: true,
});

export const exportUses = call('POST /sealUse/export', {
  summary: 'The same list as a spreadsheet, with the hashes',
  access: signedIn,
  request: useFilter,
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const getUse = call('GET /sealUse/get', {
  summary: 'One use of a seal, with its file and positions',
  access: policy(
    "those involved in its request, the seal's keepers, and managers of seals in scope",
  ),
  request: z.object({ id }),
  reply: sealUse,
  bundledOnly: true,
});

const byKeeper = policy('a keeper of its seal, who is not its applicant');

export const carryOutUse = call('POST /sealUse/carryOut', {
  summary:
    'Stamp an approved PDF, or record that the paper was stamped or the seal lent. It happens once',
  access: byKeeper,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const takeSealBack = call('POST /sealUse/takeBack', {
  summary: 'Record that a lent seal has come back',
  access: byKeeper,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const voidUse = call('POST /sealUse/void', {
  summary: 'Give up an approved use, or mark a stamped document as void in the register',
  access: policy('a keeper of its seal; before it is carried out, its applicant too'),
  request: z.object({ id, reason: requiredLine(200) }),
  reply: nothing,
  bundledOnly: true,
});

export const checkFile = call('POST /sealUse/check', {
  summary: 'Whether this exact file was stamped here. It is not kept',
  access: signedIn,
  upload: 'file',
  reply: z.object({
    hash: z.string(),
    /** `original` is the file that a stamped one was made from. */
    verdict: z.enum(['stamped', 'void', 'original', 'unknown']),
    use: useRow.pick({ number: true, title: true, sealName: true, doneAt: true }).optional(),
  }),
  bundledOnly: true,
});
