import * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { call, nothing, permission, policy, signedIn } from './call';
import { day, id, integer, line, pageOf, paging, requiredLine, time, version } from './fields';

export const MANAGE_CHECKLISTS = 'organization:checklist:manage';
export const EDIT_CHECKLIST_STEPS = 'organization:checklist:steps';
export const CHECK_INTERNS = 'organization:trainee:itCheck';

export const MOST_TASKS = 100;

export const CHECKLIST_KINDS = ['joining', 'leaving'] as const;
export type ChecklistKind = (typeof CHECKLIST_KINDS)[number];

export const CHECKLIST_NAMES: Record<ChecklistKind, Text> = {
  joining: { zh: '入职', en: 'Joining' },
  leaving: { zh: '离职', en: 'Leaving' },
};

/** The last three are built-in roles, any holder of which may do the task. */
export const DUTIES = ['person', 'manager', 'hr', 'it', 'finance'] as const;
export type Duty = (typeof DUTIES)[number];

export const DUTY_NAMES: Record<Duty, Text> = {
  person: { zh: '本人', en: 'The person' },
  manager: { zh: '直属上级', en: 'Their manager' },
  hr: { zh: '人事', en: 'HR' },
  it: { zh: 'IT', en: 'IT' },
  finance: { zh: '财务', en: 'Finance' },
};

const CHECKLISTS_PATH = '/organization/checklists';
export const MY_TASKS_PATH = '/organization/myTasks';
export const pathOfChecklist = (listId: number | string): string => `${CHECKLISTS_PATH}/${listId}`;

const kind = z.enum(CHECKLIST_KINDS);
const manages = permission(MANAGE_CHECKLISTS);

export const checklistTask = z.object({
  id,
  checklistId: id,
  kind,
  userName: z.string(),
  deptName: z.string(),
  title: z.string(),
  duty: z.enum(DUTIES),
  /** '' while it is open to a whole role. */
  ownerName: z.string(),
  dueDate: day,
  doneDate: time.nullable(),
  doneBy: z.string(),
  note: z.string(),
  mayTick: z.boolean(),
});

export const checklistRow = z.object({
  id,
  kind,
  userId: id,
  userName: z.string(),
  deptName: z.string(),
  /** The first working day, or the last. */
  day,
  isClosed: z.boolean(),
  total: z.number(),
  done: z.number(),
  overdue: z.number(),
});

const taskQuery = z.object({
  state: z.enum(['open', 'done']).default('open'),
  keyword: line(100).optional(),
  ...paging,
});

export const listMyTasks = call('GET /checklist/myTasks', {
  summary: "The caller's tasks on checklists, the most pressing first",
  access: signedIn,
  request: taskQuery,
  reply: pageOf(checklistTask),
  bundledOnly: true,
});

export const listInternChecks = call('GET /trainee/itCheck', {
  summary: "IT's tasks on interns' checklists",
  access: permission(CHECK_INTERNS),
  request: taskQuery,
  reply: pageOf(checklistTask),
  bundledOnly: true,
});

export const listChecklists = call('GET /checklist/page', {
  summary: 'The checklists of people in scope',
  access: manages,
  request: taskQuery.extend({ kind: kind.optional() }),
  reply: pageOf(checklistRow),
  bundledOnly: true,
});

export const getChecklist = call('GET /checklist/detail/{id}', {
  summary: 'One checklist with its tasks',
  access: policy('the person, whoever has a task on it, and HR in scope'),
  request: z.object({ id }),
  reply: checklistRow.extend({ tasks: z.array(checklistTask), mayManage: z.boolean() }),
  bundledOnly: true,
});

export const tickTask = call('PUT /checklist/tick', {
  summary: 'Mark a task as done, or as open again',
  access: policy("its owner, and HR in scope; nobody signs off others' tasks on their own list"),
  request: z.object({ id, isDone: z.boolean(), note: line(500).default('') }),
  reply: nothing,
  bundledOnly: true,
});

export const assignTask = call('PUT /checklist/assign', {
  summary: 'Give an open task to a colleague',
  access: manages,
  request: z.object({ id, ownerId: id }),
  reply: nothing,
  bundledOnly: true,
});

export const addTask = call('POST /checklist/addTask', {
  summary: 'Add a task to one checklist',
  access: manages,
  request: z.object({ id, title: requiredLine(100), ownerId: id, dueDate: day }),
  reply: nothing,
  bundledOnly: true,
});

const stepForm = z.object({
  kind,
  title: requiredLine(100),
  titleEn: line(200).default(''),
  duty: z.enum(DUTIES),
  /** Days from the first or last working day; below 0 for before it. */
  offsetDays: integer(-90, 365),
  isForInterns: z.boolean().default(true),
});

export const checklistStep = stepForm.extend({ id, version });

const editsSteps = permission(EDIT_CHECKLIST_STEPS);

export const listSteps = call('GET /checklistStep/page', {
  summary: 'The tasks that each new checklist starts with',
  access: editsSteps,
  request: z.object({ kind: kind.optional(), ...paging }),
  reply: pageOf(checklistStep),
  bundledOnly: true,
});

export const createStep = call('POST /checklistStep/create', {
  summary: 'Add one, for the checklists that open from now on',
  access: editsSteps,
  request: stepForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateStep = call('PUT /checklistStep/update', {
  summary: 'Change one',
  access: editsSteps,
  request: checklistStep,
  reply: nothing,
  bundledOnly: true,
});

export const deleteStep = call('POST /checklistStep/delete/{id}', {
  summary: 'Delete one',
  access: editsSteps,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
