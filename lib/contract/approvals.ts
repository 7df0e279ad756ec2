import * as z from 'zod';
import { formField, stepSettings } from './approval-design';
import { call, nothing, policy, signedIn } from './call';
import { day, dayOrTime, id, line, pageOf, paging, person, requiredLine, time } from './fields';

export const CENTRE_PATH = '/approve/center';
export const MANAGE_REQUESTS = 'approve:request:manage';
export const VALUE_LIMITS = { text: 200, paragraph: 5000, files: 10, rows: 100 };

export const REQUEST_STATUSES = [
  'running',
  'returned',
  'approved',
  'rejected',
  'withdrawn',
  'cancelled',
] as const;
export type RequestStatus = (typeof REQUEST_STATUSES)[number];

const TASK_STATUSES = [
  'waiting',
  'pending',
  'approved',
  'rejected',
  'returned',
  'transferred',
  'cancelled',
  'skipped',
] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

const EVENT_KINDS = [
  'submitted',
  'resubmitted',
  'reopened',
  'approved',
  'merged',
  'rejected',
  'returned',
  'transferred',
  'addedBefore',
  'addedAfter',
  'copied',
  'commented',
  'nudged',
  'handedOver',
  'stranded',
  'withdrawn',
  'cancelled',
  'finished',
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export const VIEWS = ['todo', 'done', 'mine', 'cc', 'all'] as const;

/** By field key. Text for most; `{ url }` objects for files; for a table, rows of text by column key. */
const values = z.record(z.string(), z.unknown());

/** By step key: the people whom the applicant chose. */
const choices = z.record(z.string(), z.array(id).max(10)).default({});

const comment = line(2000).default('');

const routeStep = stepSettings
  .pick({ key: true, type: true, name: true, by: true, mode: true })
  .extend({
    people: z.array(person.extend({ status: z.enum(TASK_STATUSES).optional() })),
    /** The step's own approvers are the applicant alone, or nobody. */
    standIn: z.enum(['superior', 'admin']).optional(),
  });

export const requestRow = z.object({
  id,
  number: z.string(),
  kindName: z.string(),
  summary: z.string(),
  applicantName: z.string(),
  status: z.enum(REQUEST_STATUSES),
  createDate: time,
  waitingFor: z.array(z.string()),
  /** In the to-do list. */
  taskId: id.optional(),
  isUnread: z.boolean().optional(),
});

export const requestDetail = requestRow.extend({
  kindId: id,
  deptName: z.string(),
  form: z.array(formField),
  values,
  /** The values that read otherwise in the caller's language, as they do there. */
  translated: values,
  /** Those whom the values name. */
  people: z.array(person),
  /** Whose task `taskId` is, when the reader acts as their delegate. */
  forName: z.string().optional(),
  events: z.array(
    z.object({
      id,
      kind: z.enum(EVENT_KINDS),
      stepName: z.string(),
      actorName: z.string(),
      forName: z.string(),
      targetName: z.string(),
      comment: z.string(),
      createDate: time,
    }),
  ),
  /** The step that it is at, and those to come as they would be now. */
  ahead: z.array(routeStep),
  /** The steps that it can be returned to, besides its applicant. */
  passed: z.array(z.object({ key: z.string(), name: z.string() })),
  openTasks: z.array(z.object({ id, name: z.string() })),
  /** Where its applicant edits it, or makes another like it. */
  applyPath: z.string(),
  /** Its area's own page for it, if there is one. */
  viewPath: z.string().optional(),
  actions: z.array(
    z.enum(['decide', 'comment', 'nudge', 'withdraw', 'resubmit', 'copy', 'manage']),
  ),
});

export const getRequestForm = call('GET /approval/form', {
  summary: "A kind's form: empty, or filled from one of the caller's requests",
  access: signedIn,
  request: z.object({ kindId: id, fromId: id.optional() }),
  reply: z.object({
    name: z.string(),
    description: z.string(),
    form: z.array(formField),
    values,
    people: z.array(person),
    /** `fromId` has been returned, so sending the form resubmits it. */
    isReturned: z.boolean(),
  }),
  bundledOnly: true,
});

export const previewRoute = call('POST /approval/preview', {
  summary: 'Who would approve these values. With `id`, by the version of that returned request',
  access: signedIn,
  request: z.object({
    kindId: id,
    id: id.optional(),
    /** For an administrator who files for someone. */
    applicantId: id.optional(),
    /** For a request about someone else, which follows their reporting line. */
    subjectId: id.optional(),
    values,
    choices,
  }),
  reply: z.object({ list: z.array(routeStep) }),
  bundledOnly: true,
});

/** What every way of making a request takes. */
export const submission = z.object({
  /** To resubmit one that was returned. */
  id: id.optional(),
  choices,
  /** Sending the same key again makes no second request. */
  requestKey: requiredLine(64).optional(),
});

export const submitRequest = call('POST /approval/submit', {
  summary: 'Make a request, or resubmit a returned one',
  access: signedIn,
  request: submission.extend({ kindId: id, values }),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const listRequests = call('GET /approval/page', {
  summary:
    "A page of the caller's tasks, decisions, requests or copies; `all` is for administrators",
  access: signedIn,
  request: z.object({
    view: z.enum(VIEWS).default('todo'),
    keyword: line(100).optional(),
    kindId: id.optional(),
    status: z.enum(REQUEST_STATUSES).optional(),
    startDate: dayOrTime.optional(),
    endDate: dayOrTime.optional(),
    ...paging,
  }),
  reply: pageOf(requestRow),
  live: true,
  bundledOnly: true,
});

export const getRequest = call('GET /approval/get', {
  summary: 'A request with its timeline. It marks a copy as read',
  access: policy(
    'its applicant, approvers, their delegates, its copies, and administrators in scope',
  ),
  request: z.object({ id }),
  reply: requestDetail,
  live: true,
  bundledOnly: true,
});

export const DECISIONS = [
  'approve',
  'reject',
  'return',
  'transfer',
  'addBefore',
  'addAfter',
] as const;

export const decideTask = call('POST /approval/decide', {
  summary: 'Act on a task. Repeating the same action changes nothing',
  access: policy("the task's approver, or their delegate"),
  request: z.object({
    taskId: id,
    action: z.enum(DECISIONS),
    comment,
    /** For `transfer` and the added signer. */
    userId: id.nullish(),
    /** For `return`: a step that was passed, or none for the applicant. */
    stepKey: line(40).optional(),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const approveTasks = call('POST /approval/approveMany', {
  summary: 'Approve several tasks, each by itself',
  access: signedIn,
  request: z.object({ taskIds: z.array(id).min(1).max(50), comment }),
  reply: z.object({ approved: z.number(), refusals: z.array(z.string()) }),
  bundledOnly: true,
});

export const commentOnRequest = call('POST /approval/comment', {
  summary: 'Add a comment, which all who can open the request see',
  access: policy('whoever can open it'),
  request: z.object({ id, comment: requiredLine(2000) }),
  reply: nothing,
  bundledOnly: true,
});

export const nudgeRequest = call('POST /approval/nudge', {
  summary: 'Remind those whom a request waits for',
  access: policy('its applicant'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const withdrawRequest = call('POST /approval/withdraw', {
  summary: 'Take back a request that has not been decided',
  access: policy('its applicant'),
  request: z.object({ id, comment }),
  reply: nothing,
  bundledOnly: true,
});

export const manageRequest = call('POST /approval/manage', {
  summary: 'Give a task to someone else or, without `taskId`, cancel the request',
  access: policy('an administrator of requests whose scope has the applicant, who is someone else'),
  request: z.object({
    id,
    taskId: id.optional(),
    userId: id.nullish(),
    comment: requiredLine(2000),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const listDelegations = call('GET /approvalDelegation/list', {
  summary: "The caller's delegations that have not ended, given and received",
  access: signedIn,
  reply: z.object({
    list: z.array(
      z.object({
        id,
        name: z.string(),
        isGiven: z.boolean(),
        startDate: z.string(),
        endDate: z.string(),
      }),
    ),
  }),
  bundledOnly: true,
});

export const createDelegation = call('POST /approvalDelegation/create', {
  summary: "Let a colleague act on the caller's tasks for some days",
  access: signedIn,
  request: z.object({ delegateId: id, startDate: day, endDate: day }),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const deleteDelegation = call('DELETE /approvalDelegation/delete', {
  summary: 'End a delegation',
  access: policy('the person who gave it'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
