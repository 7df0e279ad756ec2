import * as z from 'zod';
import { call, nothing, permission, policy, signedIn } from './call';
import { day, id, line, MAX_PAGE_SIZE, pageOf, paging, sortOrder, time, version } from './fields';
import { child, ownFields, schooling, staffFields } from './staff-fields';
import { storedFile } from './storage';

export const STAFF_PERMISSIONS = {
  list: 'organization:staff:list',
  add: 'organization:staff:add',
  edit: 'organization:staff:edit',
  private: 'organization:staff:private',
  reveal: 'organization:staff:reveal',
  leave: 'organization:staff:leave',
} as const;

const text = z.string();

/** `pending` has a hire date ahead, and `leaving` a last day ahead. */
export const staffStatus = z.enum(['pending', 'active', 'leaving', 'left']);

export const staffRow = z.object({
  id,
  name: text,
  loginName: text,
  staffNo: text,
  email: text,
  avatarUrl: text,
  mobile: text,
  officePhone: text,
  deptId: id.nullable(),
  deptName: text,
  managerId: id.nullable(),
  managerName: text,
  postId: id.nullable(),
  postName: text,
  rankId: id.nullable(),
  rankName: text,
  entityId: id.nullable(),
  entityName: text,
  employmentType: text,
  workplace: text,
  /** As with every date here, '' is none. */
  hireDate: text,
  careerStartDate: text,
  /** The last working day. */
  leaveDate: text,
  status: staffStatus,
  version,
});

export const staffFilters = z.object({
  /** Part of a name, login name or staff number, the start of its pinyin, or a whole mobile. */
  keyword: line(64).optional(),
  /** The department and those below it. */
  deptId: id.optional(),
  /** That department alone. */
  ownDeptId: id.optional(),
  postId: id.optional(),
  rankId: id.optional(),
  entityId: id.optional(),
  employmentType: line(50).optional(),
  /** Without it, everyone who has not left. */
  status: z.enum([...staffStatus.options, 'all']).optional(),
});

export const listStaff = call('GET /staff/page', {
  summary: "Staff within the reader's data scope",
  access: permission(STAFF_PERMISSIONS.list),
  bundledOnly: true,
  request: staffFilters.extend({
    ...paging,
    sort: z.enum(['id', 'staffNo', 'hireDate']).default('id'),
    order: sortOrder.default('asc'),
  }),
  reply: pageOf(staffRow),
});

const privateDetails = z.object({
  sex: text,
  idType: text,
  /** Masked, as is `bankAccount`. */
  idNumber: text,
  birthDate: text,
  birthdayType: z.enum(['solar', 'lunar']),
  lunarMonth: z.number().nullable(),
  lunarDay: z.number().nullable(),
  personalEmail: text,
  address: text,
  emergencyName: text,
  emergencyRelation: text,
  emergencyPhone: text,
  bankName: text,
  bankAccount: text,
  education: z.array(schooling),
  children: z.array(child),
  files: z.array(storedFile),
  leaveReason: text,
});

export const staffAction = z.enum([
  'edit',
  /** Login name and email, with which one could sign in as the person. */
  'editAccount',
  'editPrivate',
  'editOwn',
  'reveal',
  'leave',
  'cancelLeave',
  'rehire',
]);

export const staffRecord = staffRow.extend({
  details: privateDetails.optional(),
  actions: z.array(staffAction),
});

const ownOrListed = policy('The person, or whoever may list them');

export const getStaff = call('GET /staff/get', {
  summary: 'One staff record. `details` is there for those who may see private details',
  access: ownOrListed,
  bundledOnly: true,
  request: z.object({ id }),
  reply: staffRecord,
});

export const staffEvent = z.object({
  id,
  kind: z.enum(['joined', 'changed', 'leaveRecorded', 'leaveCancelled', 'left', 'rehired']),
  /** The day that it took effect. */
  date: text,
  recordedAt: time,
  recordedBy: text,
  changes: z.array(z.object({ field: text, before: text, after: text })),
});

export const getStaffHistory = call('GET /staff/history', {
  summary: "A record's changes, latest first, in the fields that the reader may see",
  access: ownOrListed,
  bundledOnly: true,
  request: z.object({ id }),
  reply: z.object({ list: z.array(staffEvent) }),
});

export const createStaff = call('POST /staff/create', {
  summary: 'Add a person, with an account that has the staff role',
  access: permission(STAFF_PERMISSIONS.add),
  bundledOnly: true,
  request: staffFields
    .partial()
    .required({ name: true, loginName: true })
    .extend({
      /** Mail them a link that sets their password. */
      invite: z.boolean().default(false),
    }),
  reply: z.object({ id }),
});

export const updateStaff = call('PUT /staff/update', {
  summary: 'Change the fields that are given; null or an empty text clears one',
  clearsBlanks: true,
  access: permission(STAFF_PERMISSIONS.edit),
  bundledOnly: true,
  request: staffFields.partial().extend({
    id,
    version,
    /** For the history and the reports. Today by default, and never later. */
    effectiveDate: day.optional(),
  }),
  reply: nothing,
});

export const assignStaff = call('PUT /staff/assign', {
  summary: 'Give several people one department, post, rank or legal entity; null takes it away',
  access: permission(STAFF_PERMISSIONS.edit),
  bundledOnly: true,
  request: z.object({
    userIds: z.array(id).min(1).max(MAX_PAGE_SIZE),
    field: z.enum(['deptId', 'postId', 'rankId', 'entityId']),
    value: id.nullable(),
  }),
  reply: nothing,
});

export const revealNumber = call('POST /staff/reveal', {
  summary: 'An ID or bank number in full. Each call is audited',
  access: permission(STAFF_PERMISSIONS.reveal),
  bundledOnly: true,
  request: z.object({ id, field: z.enum(['idNumber', 'bankAccount']) }),
  reply: z.object({ value: text }),
});

export const updateOwnRecord = call('PUT /staff/self', {
  summary: "Change one's own contact details and birthday",
  clearsBlanks: true,
  access: signedIn,
  bundledOnly: true,
  request: ownFields.partial().extend({ version }),
  reply: nothing,
});

export const previewLeaving = call('GET /staff/leave/preview', {
  summary: 'What a person holds, and so would hand over',
  access: permission(STAFF_PERMISSIONS.leave),
  bundledOnly: true,
  request: z.object({ id }),
  reply: z.object({ list: z.array(text) }),
});

export const recordLeaving = call('POST /staff/leave', {
  summary: "Record a person's last day. Their access ends with it",
  access: permission(STAFF_PERMISSIONS.leave),
  bundledOnly: true,
  request: z.object({
    id,
    leaveDate: day,
    leaveReason: line(50).default(''),
    /** Takes over what they held. By default, their manager. */
    successorId: id.nullish(),
    /** By default at once, unless the last day is still ahead. */
    accessEnds: z.enum(['now', 'endOfDay']).optional(),
  }),
  reply: nothing,
});

export const cancelLeaving = call('POST /staff/leave/cancel', {
  summary: 'Withdraw a leaving that has not yet taken effect',
  access: permission(STAFF_PERMISSIONS.leave),
  bundledOnly: true,
  request: z.object({ id }),
  reply: nothing,
});

export const rehireStaff = call('POST /staff/rehire', {
  summary: 'Take a leaver back as the same person, with the staff role and no password',
  access: permission(STAFF_PERMISSIONS.leave),
  bundledOnly: true,
  request: z.object({ id, hireDate: day }),
  reply: nothing,
});
