/** A kind of request: its form, and the flow that approves it. */
import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import {
  id,
  integer,
  line,
  onOff,
  pageOf,
  paging,
  person,
  requiredLine,
  sortNumber,
  time,
  version,
} from './fields';

export const DESIGN_KINDS = 'approve:kind:edit';
export const DESIGN_LIMITS = {
  fields: 50,
  columns: 10,
  options: 100,
  steps: 60,
  branches: 10,
  depth: 3,
  conditions: 10,
};

/** Names a field or step within its design, and stays when its label changes. */
const key = z
  .string()
  .regex(/^[a-z]\w{0,30}$/i)
  .refine((text) => !(text in {}));

export const COLUMN_TYPES = ['text', 'number', 'money', 'date', 'choice'] as const;
export const FIELD_TYPES = [
  'text',
  'paragraph',
  'number',
  'money',
  'date',
  'choice',
  'person',
  'file',
  'table',
] as const;

const column = z.object({
  key,
  type: z.enum(COLUMN_TYPES),
  label: line(40),
  labelEn: line(60).default(''),
  isRequired: z.boolean().default(false),
  options: z.array(line(60)).max(DESIGN_LIMITS.options).default([]),
  /** How options read in English. What is stored, and what conditions test, is the option itself. */
  optionsEn: z
    .array(z.object({ zh: line(60), en: line(60) }))
    .max(DESIGN_LIMITS.options)
    .optional(),
});

export const formField = column.extend({
  type: z.enum(FIELD_TYPES),
  hint: line(200).default(''),
  columns: z.array(column).max(DESIGN_LIMITS.columns).default([]),
});

export type FormColumn = z.output<typeof column>;
export type FormField = z.output<typeof formField>;

/** The fact that holds the applicant's department. A table's total is `table.column`. */
export const DEPARTMENT_FACT = 'applicant.department';
const OPERATORS = ['eq', 'ne', 'gt', 'ge', 'lt', 'le', 'contains', 'lacks', 'within'] as const;

const condition = z.object({ fact: line(70), operator: z.enum(OPERATORS), value: line(100) });
export type Condition = z.output<typeof condition>;

export const APPROVERS = [
  'manager',
  'head',
  'chain',
  'ceo',
  'people',
  'role',
  'post',
  'choice',
] as const;
export const MODES = ['any', 'all', 'sequence'] as const;

export interface Branch {
  key: string;
  /** All must hold. The last branch has none, and takes the rest. */
  conditions: Condition[];
  steps: Step[];
}

/** A `branch` uses only `branches`, and the other two everything else. */
export interface Step {
  key: string;
  type: 'approver' | 'cc' | 'branch';
  name: string;
  by: (typeof APPROVERS)[number];
  /** Of people, roles or posts. */
  ids: string[];
  /** How many heads a `chain` climbs. */
  levels: number;
  mode: (typeof MODES)[number];
  /** Working days before a reminder; 0 is never. */
  remindDays: number;
  hiddenFields: string[];
  branches: Branch[];
}

export const stepSettings = z.object({
  key,
  type: z.enum(['approver', 'cc', 'branch']),
  name: line(40).default(''),
  by: z.enum(APPROVERS).default('manager'),
  ids: z.array(id.transform(String)).max(50).default([]),
  levels: integer(1, 10).default(2),
  mode: z.enum(MODES).default('any'),
  remindDays: integer(0, 30).default(2),
  hiddenFields: z.array(key).max(DESIGN_LIMITS.fields).default([]),
});

/** Unrolled to a fixed depth, so that no request can nest without end. */
function stepsTo(depth: number): z.ZodType<Step[], unknown> {
  const branch = z.object({
    key,
    conditions: z.array(condition).max(DESIGN_LIMITS.conditions).default([]),
    steps: depth > 0 ? stepsTo(depth - 1) : z.array(z.never()),
  });
  const branches = z
    .array(branch)
    .max(depth > 0 ? DESIGN_LIMITS.branches : 0)
    .default([]);
  return z.array(stepSettings.extend({ branches })).max(DESIGN_LIMITS.steps);
}

export const design = z.object({
  form: z.array(formField).max(DESIGN_LIMITS.fields),
  flow: stepsTo(DESIGN_LIMITS.depth),
});

export type Design = z.output<typeof design>;

export const kindForm = z.object({
  name: requiredLine(40),
  nameEn: line(60).default(''),
  description: line(200).default(''),
  /** Who approves when a step finds nobody. The first administrator, if there is none. */
  adminId: id.nullish(),
  sort: sortNumber,
  status: onOff.default('0'),
});

/** `at` is the key of the field, step or branch at fault, if it is one's. */
const problem = z.object({ part: z.enum(['form', 'flow']), at: z.string(), message: z.string() });

const kindRow = z.object({
  id,
  name: z.string(),
  nameEn: z.string(),
  description: z.string(),
  admin: person.optional(),
  sort: z.number(),
  status: z.string(),
  version,
  /** 0 until it is first published. */
  published: z.number(),
  publishedAt: time.optional(),
  hasChanges: z.boolean(),
  /** Its form and its effect belong to another area. Its flow can still be changed. */
  isFixed: z.boolean(),
});

export const listOpenKinds = call('GET /approvalKind/open', {
  summary: 'The kinds of request that can be made',
  access: signedIn,
  reply: z.object({
    list: z.array(z.object({ id, name: z.string(), description: z.string(), path: z.string() })),
  }),
  bundledOnly: true,
});

export const listKinds = call('GET /approvalKind/list', {
  summary: 'A page of the kinds of request',
  access: permission(DESIGN_KINDS),
  request: z.object(paging),
  reply: pageOf(kindRow),
  bundledOnly: true,
});

export const getKindDraft = call('GET /approvalKind/get', {
  summary: "A kind's draft, with the names of what its flow can refer to",
  access: permission(DESIGN_KINDS),
  request: z.object({ id }),
  reply: kindRow.extend({
    /** As `PUT /approvalKind/design` takes it. */
    draft: z.unknown(),
    people: z.array(person),
    roles: z.array(z.object({ id, name: z.string() })),
    posts: z.array(z.object({ id, name: z.string() })),
  }),
  bundledOnly: true,
});

export const createKind = call('POST /approvalKind/create', {
  summary: 'Add a kind of request, as a draft',
  access: permission(DESIGN_KINDS),
  request: kindForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateKind = call('PUT /approvalKind/update', {
  summary: "Change a kind's name and settings, at once",
  access: permission(DESIGN_KINDS),
  request: kindForm.extend({ id, version: version.optional() }),
  reply: nothing,
  bundledOnly: true,
});

export const saveDesign = call('PUT /approvalKind/design', {
  summary:
    'Save the draft of a form and flow, and with `publish` make it the version for new requests',
  access: permission(DESIGN_KINDS),
  request: design.extend({ id, version: version.optional(), publish: z.boolean().default(false) }),
  /** The draft is saved in any case, and published only if there is no problem. */
  reply: z.object({ version, problems: z.array(problem) }),
  bundledOnly: true,
});

export const deleteKind = call('DELETE /approvalKind/delete', {
  summary: 'Delete a kind that has no requests',
  access: permission(DESIGN_KINDS),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
