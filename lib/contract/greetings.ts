import * as z from 'zod';
import { EVENT_KINDS } from '@/lib/common/greeting-words';
import type { Text } from '@/lib/common/locale';
import { call, nothing, permission } from './call';
import {
  id,
  integer,
  line,
  pageOf,
  paging,
  requiredLine,
  rule,
  sortOrder,
  time,
  version,
} from './fields';

export const GREETING_PERMISSIONS = {
  list: 'welfare:wish:list',
  add: 'welfare:wish:add',
  edit: 'welfare:wish:edit',
};
const mayList = permission(GREETING_PERMISSIONS.list);
const mayEdit = permission(GREETING_PERMISSIONS.edit);

export const MAX_GREETING_PICTURES = 5;
export const MAX_GREETING_TEXT = 2000;
const MAX_GREETING_HTML = 200_000;

/** `excuteTimeType` 1 and 2, on the company's clock. */
export const SEND_TIMES = ['09:00', '00:00'] as const;

/** 1 birthday, 2 festival, 3 marriage or childbirth. */
const greetingType = integer(1, 3);

function filled(name: Text, max: number): z.ZodString {
  return line(max).refine(
    Boolean,
    rule({ zh: `${name.zh}不能为空`, en: `${name.en} is required` }),
  );
}

export const greetingForm = z.object({
  type: greetingType,
  /** 1 text, 2 link. */
  msgType: integer(1, 2).default(1),
  /** For a festival, its name. */
  title: filled({ zh: '标题', en: 'The title' }, 40),
  abstractText: line(160).default(''),
  /** Plain text, or for a link the HTML of its page. */
  content: filled({ zh: '内容', en: 'The text' }, MAX_GREETING_HTML),
  excuteTime: filled({ zh: '执行时间', en: 'The sending time' }, 5).pipe(z.enum(SEND_TIMES)),
  excuteTimeType: integer(1, 2).optional(),
  /** The groups' `wxToken`s, joined by commas. With none it is sent nowhere. */
  groupToken: line(5000).default(''),
  storageList: z
    .array(z.object({ storageId: id }))
    .max(MAX_GREETING_PICTURES)
    .optional(),
  /** False leaves the pictures of a changed greeting as they are. */
  updateFileFlag: z.literal([true, false, 1, 0, '1', '0']).optional(),
  /** Narrows type 3 to one kind of event. */
  eventKind: z.enum(['', ...EVENT_KINDS]).default(''),
});

export const greeting = z.object({
  id,
  type: z.number(),
  msgType: z.number(),
  title: z.string(),
  abstractText: z.string(),
  content: z.string(),
  excuteTime: z.string(),
  excuteTimeType: z.number(),
  /** The bundled server joins them by commas. */
  groupToken: z.union([z.string(), z.array(z.string())]).optional(),
  storageList: z.array(
    z.object({ storageId: id, storageUrl: z.string(), storageName: z.string() }),
  ),
  createDate: time,
  /** Who added it. What user 1 added, only user 1 changes. */
  userId: id,
  eventKind: z.string().optional(),
  groupNames: z.array(z.string()).optional(),
  version: version.optional(),
});

export const listGreetings = call('GET /welfareWish/list', {
  summary: 'A page of greetings',
  access: mayList,
  request: z.object({
    page: paging.page,
    limit: paging.limit.unwrap().default(10),
    type: greetingType.optional(),
    sort: z.enum(['create_date']).default('create_date'),
    order: sortOrder.default('desc'),
  }),
  reply: pageOf(greeting),
});

export const getGreeting = call('GET /welfareWish/{id}', {
  summary: 'One greeting',
  access: mayList,
  request: z.object({ id }),
  reply: greeting,
});

export const listChatGroups = call('GET /welfareWish/groupList', {
  summary: 'The chat groups that a greeting can go to',
  access: mayList,
  reply: z.array(
    z.object({
      groupName: z.string(),
      wxToken: z.string(),
      service: z.string().optional(),
      status: z.string().optional(),
    }),
  ),
});

export const createGreeting = call('POST /welfareWish', {
  summary: 'Add a greeting',
  access: permission(GREETING_PERMISSIONS.add),
  request: greetingForm,
  reply: z.object({ id: id.optional() }),
});

export const updateGreeting = call('PUT /welfareWish', {
  summary: 'Change a greeting',
  access: mayEdit,
  request: greetingForm.extend({ id, version: version.optional() }),
  reply: nothing,
});

export const deleteGreeting = call('DELETE /welfareWish/{id}', {
  summary: 'Delete a greeting, which also closes the pages that it has sent',
  access: mayEdit,
  request: z.object({ id }),
  reply: nothing,
});

const mayListTemplates = permission('welfare:template:list');
const mayEditTemplates = permission('welfare:template:edit');

export const greetingTemplateForm = z.object({
  title: requiredLine(40),
  type: greetingType,
  content: requiredLine(MAX_GREETING_TEXT),
});

export const greetingTemplate = z.object({
  id,
  title: z.string(),
  type: z.number(),
  content: z.string(),
  createDate: time.optional(),
  version: version.optional(),
});

export const listGreetingTemplates = call('GET /welfareWishContentTemplate/list', {
  summary: 'A page of the texts that a greeting can start from',
  access: mayListTemplates,
  request: z.object({ ...paging, type: greetingType.optional(), title: line(40).optional() }),
  reply: pageOf(greetingTemplate),
});

export const getGreetingTemplate = call('GET /welfareWishContentTemplate/{id}', {
  summary: 'One content template',
  access: mayListTemplates,
  request: z.object({ id }),
  reply: greetingTemplate,
});

export const createGreetingTemplate = call('POST /welfareWishContentTemplate', {
  summary: 'Add a content template',
  access: mayEditTemplates,
  request: greetingTemplateForm,
  reply: z.object({ id: id.optional() }),
});

export const updateGreetingTemplate = call('PUT /welfareWishContentTemplate', {
  summary: 'Change a content template',
  access: mayEditTemplates,
  request: greetingTemplateForm.extend({ id, version: version.optional() }),
  reply: nothing,
});

export const deleteGreetingTemplate = call('DELETE /welfareWishContentTemplate/{id}', {
  summary: 'Delete a content template',
  access: mayEditTemplates,
  request: z.object({ id }),
  reply: nothing,
});
