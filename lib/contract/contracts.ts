/** Contracts, their amendments, and certificates. Each goes from a draft through approval to its seal. */
import * as z from 'zod';
import { submission } from './approvals';
import { call, nothing, permission, policy, signedIn } from './call';
import {
  CONTRACT_EVENT_NAMES,
  CONTRACT_KINDS,
  CONTRACT_STATUSES,
  type ContractEventKind,
} from './contract-words';
import {
  day,
  id,
  integer,
  line,
  optionalDay,
  pageOf,
  paging,
  requiredLine,
  time,
  version,
} from './fields';
import { importOutcome, importRequest } from './imports';
import { positiveMoney } from './money';

export const LIST_CONTRACTS = 'organization:contract:list';
export const EDIT_CONTRACTS = 'organization:contract:edit';

export const CONTRACTS_PATH = '/organization/contracts';
export const OWN_CONTRACTS_PATH = '/organization/myContracts';
export const CONTRACT_FORM_PATH = '/contract/draft';
export const CERTIFICATE_FORM_PATH = '/contract/certificate';
export const pathOfContract = (contractId: number | string): string =>
  `/contract/details/${contractId}`;

export const CONTRACT_IMPORT = 'contracts';
export const EXPIRING_DAYS = 60;
export const MOST_SCANS = 100;

const wage = z.union([positiveMoney, z.literal('')]).default('');
const file = z.object({ url: z.string(), name: z.string(), size: z.number() });
const kind = z.enum(CONTRACT_KINDS);
const status = z.enum(CONTRACT_STATUSES);
const named = z.object({ id, name: z.string() });

export const contractForm = z.object({
  id: id.optional(),
  version: version.optional(),
  /** These three stay as they were first saved. */
  kind,
  userId: id,
  /** The contract that it changes or renews. */
  parentId: id.nullish(),
  templateId: id,
  entityId: id,
  /** Without one, it is signed and sealed on paper. */
  sealId: id.nullish(),
  deptName: line(100).default(''),
  postName: line(100).default(''),
  workplace: line(100).default(''),
  /** Of an amendment, the day that it takes effect. */
  startDate: day,
  /** The last valid day; '' for none. */
  endDate: optionalDay.default(''),
  probationMonths: integer(0, 6).default(0),
  /** Ignored, and so kept, when the caller may not see wages. */
  wage,
  probationWage: wage,
  /** The reason, or what a certificate is for. Approvers read it. */
  note: line(500).default(''),
  /** What the template leaves to be filled in. */
  blanks: z
    .array(z.object({ label: requiredLine(200), value: line(500).default('') }))
    .max(50)
    .default([]),
});
export type ContractForm = z.output<typeof contractForm>;

const contractTerms = z.object({
  entityName: z.string(),
  deptName: z.string(),
  postName: z.string(),
  workplace: z.string(),
  startDate: z.string(),
  endDate: z.string(),
  probationMonths: z.number(),
  /** Both are '' to a reader who may not see them. */
  wage: z.string(),
  probationWage: z.string(),
});
export type ContractTerms = z.output<typeof contractTerms>;

export const contractRow = z.object({
  id,
  kind,
  status,
  number: z.string(),
  userId: id,
  userName: z.string(),
  entityName: z.string(),
  postName: z.string(),
  startDate: z.string(),
  /** As it stands after any change or early end. */
  lastDay: z.string(),
  isRenewal: z.boolean(),
});

export const CONTRACT_ACTIONS = [
  'submit',
  'sign',
  'seal',
  'edit',
  'change',
  'renew',
  'resend',
  'paper',
  'scans',
  'recall',
  'end',
  'resume',
  'void',
  'delete',
] as const;
export type ContractAction = (typeof CONTRACT_ACTIONS)[number];

export const contractDetail = contractRow.extend({
  version,
  /** As signed, or as one request put them. */
  terms: contractTerms,
  /** For a change or a renewal: the terms that it replaces, and which of them differ. */
  before: contractTerms.optional(),
  changed: z.array(z.string()),
  seesWages: z.boolean(),
  note: z.string(),
  templateName: z.string(),
  sealName: z.string(),
  requestId: id.optional(),
  /** The request that was asked for is not the contract's latest. */
  isSuperseded: z.boolean(),
  /** The frozen, signed or sealed file, whichever is the latest. */
  document: file.optional(),
  /** A draft's text can be previewed, or the document read, by this reader. */
  mayRead: z.boolean(),
  /** The files before it, which the hashes in its record are of. */
  stages: z.array(file),
  scans: z.array(file),
  /** SHA-256, in hex. */
  frozenHash: z.string(),
  signedHash: z.string(),
  sealedHash: z.string(),
  events: z.array(
    z.object({
      kind: z.enum(Object.keys(CONTRACT_EVENT_NAMES) as ContractEventKind[]),
      actorName: z.string(),
      at: time,
      detail: z.string(),
    }),
  ),
  /** What it changes or renews, and what changes or renews it. */
  related: z.array(contractRow),
  /** For a draft that the reader can submit. */
  asking: z
    .object({
      kindId: id,
      returnedId: id.optional(),
      subjectId: id.optional(),
      values: z.record(z.string(), z.unknown()),
      /** These stop it. */
      faults: z.array(z.string()),
      warnings: z.array(z.string()),
      isOpenEndedDue: z.boolean(),
    })
    .optional(),
  actions: z.array(z.enum(CONTRACT_ACTIONS)),
});

const [mayList, mayEdit] = [permission(LIST_CONTRACTS), permission(EDIT_CONTRACTS)];
const byDrafter = policy(
  'who edits contracts in scope; anyone for their own employment certificate',
);
const byReader = policy(
  "the person, who lists contracts in scope, those involved in its request, and its seal's keepers",
);

const contractFilter = z.object({
  keyword: line(100).optional(),
  kind: kind.optional(),
  status: status.optional(),
});
export type ContractFilter = z.output<typeof contractFilter>;

export const listContracts = call('GET /contract/page', {
  summary: 'Contracts and certificates of the people in scope, without wages',
  access: mayList,
  request: contractFilter.extend(paging),
  reply: pageOf(contractRow),
  bundledOnly: true,
});

export const exportContracts = call('POST /contract/export', {
  summary: 'The same list as a spreadsheet',
  access: mayList,
  request: contractFilter,
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const listOwnContracts = call('GET /contract/mine', {
  summary: "The caller's own, once they are approved, and their employment certificates",
  access: signedIn,
  request: z.object(paging),
  reply: pageOf(contractRow),
  bundledOnly: true,
});

export const listUncovered = call('GET /contract/watch', {
  summary: 'Staff whose last contract ends within 60 days, or who have none in force',
  access: mayList,
  request: z.object({
    ...paging,
    view: z.enum(['expiring', 'missing']).default('expiring'),
    keyword: line(100).optional(),
  }),
  reply: pageOf(
    z.object({
      /** The person's. */
      id,
      userName: z.string(),
      deptName: z.string(),
      /** The last day under contract, or the first without one. */
      day: z.string(),
      /** Until the contract ends, or until the month for signing one does. Negative once it has. */
      daysLeft: z.number().nullable(),
      contractId: id.nullable(),
      /** One that is on its way. */
      nextId: id.nullable(),
    }),
  ),
  bundledOnly: true,
});

export const getContract = call('GET /contract/get', {
  summary: 'One contract, by its id or by the id of one of its requests',
  access: byReader,
  request: z.object({ id: id.optional(), formId: id.optional() }),
  reply: contractDetail,
  bundledOnly: true,
});

export const getContractForm = call('GET /contract/form', {
  summary: 'A draft to edit, or a new one filled in from the staff record or an earlier contract',
  access: byDrafter,
  request: z.object({
    id: id.optional(),
    /** A request, whose contract is meant. */
    fromId: id.optional(),
    kind: kind.default('labour'),
    userId: id.optional(),
    parentId: id.optional(),
  }),
  reply: z.object({
    values: contractTerms.omit({ entityName: true }).extend({
      ...contractForm.pick({ id: true, version: true, kind: true, userId: true, parentId: true })
        .shape,
      templateId: id.nullable(),
      entityId: id.nullable(),
      sealId: id.nullable(),
      note: z.string(),
      blanks: z.array(z.object({ label: z.string(), value: z.string() })),
    }),
    userName: z.string(),
    seesWages: z.boolean(),
    isOpenEndedDue: z.boolean(),
    templates: z.array(named.extend({ blanks: z.array(z.string()) })),
    entities: z.array(named),
    /** The most fitting first. */
    seals: z.array(named.extend({ entityId: id.nullable() })),
  }),
  bundledOnly: true,
});

export const saveContract = call('POST /contract/save', {
  summary: 'Make or change a draft. The rules of law are checked when it is submitted',
  access: byDrafter,
  request: contractForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const previewContract = call('GET /contract/preview', {
  summary: 'A draft as a PDF in base64, with what is lacking marked',
  access: policy('who may submit it and see what it names'),
  request: z.object({ id, version: version.optional() }),
  reply: z.object({ pdf: z.string() }),
  bundledOnly: true,
});

export const submitContract = call('POST /contract/submit', {
  summary: 'Number a draft, freeze its PDF and send it for approval',
  access: byDrafter,
  request: submission.pick({ choices: true }).extend({
    id,
    version: version.optional(),
    /** An open-ended contract is due, and the person has asked for a fixed term. */
    wantsFixedTerm: z.boolean().default(false),
  }),
  reply: z.object({ requestId: id }),
  bundledOnly: true,
});

export const deleteContract = call('POST /contract/delete', {
  summary: 'Delete a draft that has no number, or a contract that was imported',
  access: byDrafter,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const sealContract = call('POST /contract/seal', {
  summary: 'Add the record of signing and the seal. It happens once',
  access: policy('a keeper of its seal, who neither submitted it nor is its subject'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const resendContract = call('POST /contract/resend', {
  summary: 'Mail a new link, to sign or to fetch the file, and end the earlier ones',
  access: mayEdit,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

const withReason = z.object({ id, reason: requiredLine(200) });

export const recallContract = call('POST /contract/recall', {
  summary: 'Take one that waits to be signed back to a draft',
  access: mayEdit,
  request: withReason,
  reply: nothing,
  bundledOnly: true,
});

export const resumeContract = call('POST /contract/resume', {
  summary: 'Undo an early end',
  access: mayEdit,
  request: withReason,
  reply: nothing,
  bundledOnly: true,
});

export const voidContract = call('POST /contract/void', {
  summary: 'Give one up. Its number is not used again',
  access: mayEdit,
  request: withReason,
  reply: nothing,
  bundledOnly: true,
});

export const endContract = call('POST /contract/end', {
  summary: 'Record that a contract ends before its term does',
  access: mayEdit,
  request: withReason.extend({ lastDay: day }),
  reply: nothing,
  bundledOnly: true,
});

const urls = z.array(requiredLine(2000)).max(MOST_SCANS);

export const setScans = call('POST /contract/scans', {
  summary: "Set a contract's scans. One that waits to be signed or sealed is thereby complete",
  access: mayEdit,
  request: z.object({ id, version: version.optional(), urls }),
  reply: nothing,
  bundledOnly: true,
});

export const matchScans = call('POST /contract/matchScans', {
  summary: 'Add each file to the completed contract whose number is in its name',
  access: mayEdit,
  request: z.object({ urls }),
  reply: z.object({ matched: z.number(), unmatched: z.array(z.string()) }),
  bundledOnly: true,
});

export const importedContract = z.object({
  row: z.number(),
  userName: z.string(),
  kind,
  number: z.string(),
  startDate: z.string(),
  endDate: z.string(),
});

export const importContracts = call('POST /contract/import', {
  summary: 'Add contracts that were signed elsewhere, from a workbook or CSV',
  access: mayEdit,
  upload: 'file',
  request: importRequest,
  reply: importOutcome.extend({ rows: z.array(importedContract) }),
  bundledOnly: true,
});
