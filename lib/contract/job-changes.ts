/** Transfers, promotions and leaving, each asked for as a request. */
import * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { submission } from './approvals';
import { call, nothing, permission, policy, signedIn } from './call';
import { day, id, line, pageOf, paging, person, requiredLine, time } from './fields';

export const ASK_JOB_CHANGE = 'organization:change:ask';

export const TRANSFER_PATH = '/transfer/apply';
export const LEAVING_PATH = '/leaving/apply';
export const jobChangePath = (changeId: number | string): string => `/jobChange/${changeId}`;

export const MOST_DAYS_AHEAD = 366;

export const TRANSFER_TYPES = ['transfer', 'promotion'] as const;
export const CHANGE_TYPES = [...TRANSFER_TYPES, 'leaving'] as const;
export type ChangeType = (typeof CHANGE_TYPES)[number];

export const TYPE_NAMES: Record<ChangeType, Text> = {
  transfer: { zh: '调动', en: 'Transfer' },
  promotion: { zh: '晋升', en: 'Promotion' },
  leaving: { zh: '离职', en: 'Leaving' },
};

export const CHANGE_STATES = [
  'pending',
  'scheduled',
  'done',
  'failed',
  'rejected',
  'cancelled',
] as const;
export type ChangeState = (typeof CHANGE_STATES)[number];

export const STATE_NAMES: Record<ChangeState | 'returned', Text> = {
  pending: { zh: '审批中', en: 'In approval' },
  returned: { zh: '已退回', en: 'Returned' },
  scheduled: { zh: '待生效', en: 'Scheduled' },
  done: { zh: '已生效', en: 'In effect' },
  failed: { zh: '未能生效', en: 'Not carried out' },
  rejected: { zh: '已拒绝', en: 'Rejected' },
  cancelled: { zh: '已取消', en: 'Cancelled' },
};

export const JOB_FIELDS = ['deptId', 'managerId', 'postId', 'rankId'] as const;
export type JobField = (typeof JOB_FIELDS)[number];

export const RESIGNED = 'resigned';

const chosen = id.nullable().default(null);
const someone = id.nullable().pipe(z.number());

/** A field that is null stays as it is. */
export const transferForm = z.object({
  userId: someone,
  type: z.enum(TRANSFER_TYPES),
  day,
  deptId: chosen,
  managerId: chosen,
  postId: chosen,
  rankId: chosen,
  reason: requiredLine(1000),
});

export const leavingForm = z.object({
  userId: someone,
  leaveDate: day,
  leaveReason: requiredLine(50),
  successorId: chosen,
  reason: requiredLine(1000),
});

const text = z.string();

export const jobChangeRow = z.object({
  id,
  number: text,
  type: z.enum(CHANGE_TYPES),
  state: z.enum([...CHANGE_STATES, 'returned']),
  userName: text,
  askerName: text,
  /** When it takes effect; for a leaving, the last working day. */
  day: text,
  /** With the names of the day that it was asked for. */
  lines: z.array(z.object({ field: z.enum(JOB_FIELDS), before: text, after: text })),
  createDate: time,
});

const made = z.object({ id });

export const getJobChangeForm = call('GET /jobChange/form', {
  summary: "What a request starts from. With `fromId`, one of the caller's own earlier requests",
  access: signedIn,
  bundledOnly: true,
  request: z.object({ kind: z.enum(['transfer', 'leaving']), fromId: id.optional() }),
  reply: z.object({
    kindId: id,
    /** Whether the caller may ask for someone else. */
    isForOthers: z.boolean(),
    from: z
      .object({
        isReturned: z.boolean(),
        type: z.enum(CHANGE_TYPES),
        subject: person,
        day: text,
        deptId: id.nullable(),
        postId: id.nullable(),
        rankId: id.nullable(),
        manager: person.optional(),
        successor: person.optional(),
        leaveReason: text,
        reason: text,
      })
      .optional(),
  }),
});

export const getPresentJob = call('GET /jobChange/present', {
  summary: "A person's present job, and the notice that they owe",
  access: policy('The person, or someone who may ask for their transfer or record their leaving'),
  bundledOnly: true,
  request: z.object({
    userId: id,
    /** Of a returned request, whose notice runs from when it was first made. */
    id: id.optional(),
  }),
  reply: z.object({
    names: z.object({ deptId: text, managerId: text, postId: text, rankId: text }),
    noticeDays: z.number(),
    /** The first last day that gives it in full. */
    noticeEnds: text,
  }),
});

export const requestTransfer = call('POST /jobChange/transfer', {
  summary: "Ask for someone else's transfer or promotion",
  access: permission(ASK_JOB_CHANGE),
  bundledOnly: true,
  request: transferForm.extend(submission.shape),
  reply: made,
});

export const requestLeaving = call('POST /jobChange/leaving', {
  summary: "Resign, or start someone else's leaving",
  access: policy('The person, or someone who may record their leaving'),
  bundledOnly: true,
  request: leavingForm.extend(submission.shape),
  reply: made,
});

export const listJobChanges = call('GET /jobChange/page', {
  summary: "A page of the transfers and leavings of the others in the caller's scope",
  access: permission(ASK_JOB_CHANGE),
  bundledOnly: true,
  request: z.object({
    ...paging,
    keyword: line(100).optional(),
    type: z.enum(CHANGE_TYPES).optional(),
    state: z.enum(CHANGE_STATES).optional(),
  }),
  reply: pageOf(jobChangeRow),
});

export const getJobChange = call('GET /jobChange/get', {
  summary: 'One transfer or leaving',
  access: policy('Those who may open its request, and once it is approved, the person concerned'),
  bundledOnly: true,
  request: z.object({ id }),
  reply: jobChangeRow.extend({
    /** Without it there is no `reason`, and no timeline. */
    mayOpenRequest: z.boolean(),
    mayCancel: z.boolean(),
    leaveReason: text,
    reason: text,
    successorName: text,
    warning: text,
    /** For a leaving that stands, if the reader may open it. */
    checklistId: id.optional(),
    /** Why it failed or was cancelled. */
    outcome: text,
  }),
});

export const cancelJobChange = call('POST /jobChange/cancel', {
  summary: 'Cancel an approved transfer or leaving before its day',
  access: policy('Whoever asked for a transfer, or HR; never the person concerned'),
  bundledOnly: true,
  request: z.object({ id, note: requiredLine(500) }),
  reply: nothing,
});
