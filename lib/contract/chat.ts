import * as z from 'zod';
import { CHAT_SERVICES } from '@/lib/common/chat';
import { call, nothing, permission } from './call';
import { dayOrTime, id, line, onOff, pageOf, paging, requiredLine, time, version } from './fields';
import { deliveryStatus } from './outbox';

const mayList = permission('welfare:group:list');
const mayEdit = permission('welfare:group:edit');
export const LIST_CHAT_MESSAGES = 'message:chat:list';
export const RETRY_CHAT_MESSAGES = 'message:chat:retry';

const chatService = z.enum(CHAT_SERVICES);

export const chatContent = z.object({
  text: z.string(),
  link: z
    .object({ title: z.string(), url: z.string(), pictureUrl: z.string().optional() })
    .optional(),
});

export const noticeGroupForm = z.object({
  groupName: requiredLine(60),
  /** The robot's token, or its whole webhook address, of which only the token is kept. */
  wxToken: requiredLine(500),
  service: chatService.default('wecom'),
  /** What DingTalk or Feishu signs with. */
  secret: line(200).default(''),
  remark: line(200).default(''),
  status: onOff.default('0'),
});

/** On a change, a token that is empty or the group's handle, and an empty secret, stay as they are. */
export const noticeGroupChange = noticeGroupForm.extend({
  wxToken: line(500).default(''),
  service: chatService.optional(),
  clearSecret: z.boolean().default(false),
});

export const noticeGroup = z.object({
  id,
  groupName: z.string(),
  /** From the bundled server, a handle that stands for the token. */
  wxToken: z.string(),
  service: chatService.optional(),
  isSigned: z.boolean().optional(),
  remark: z.string().optional(),
  /** "0" is on and "1" is off. */
  status: z.string().optional(),
  createTime: time.optional(),
  version: version.optional(),
});

const groupFilters = z.object({ groupName: line(60).optional(), service: chatService.optional() });

export const pageNoticeGroups = call('GET /noticeGroup/page', {
  summary: 'A page of the chat groups that messages can be sent to',
  access: mayList,
  request: groupFilters.extend(paging),
  reply: pageOf(noticeGroup),
});

export const getNoticeGroup = call('GET /noticeGroup/get', {
  summary: 'One chat group',
  access: mayList,
  request: z.object({ id }),
  reply: noticeGroup,
});

export const exportNoticeGroups = call('GET /noticeGroup/export-excel', {
  summary: 'The chat groups as a workbook, without their tokens',
  access: mayList,
  request: groupFilters,
  reply: nothing,
  format: 'file',
});

export const createNoticeGroup = call('POST /noticeGroup/create', {
  summary: 'Add a chat group by its robot',
  access: mayEdit,
  request: noticeGroupForm,
  reply: z.object({ id: id.optional() }),
});

export const updateNoticeGroup = call('PUT /noticeGroup/update', {
  summary: 'Change a chat group',
  access: mayEdit,
  request: noticeGroupChange.extend({ id, version: version.optional() }),
  reply: nothing,
});

export const deleteNoticeGroup = call('DELETE /noticeGroup/delete', {
  summary: 'Delete a chat group that nothing is set to be sent to',
  access: mayEdit,
  request: z.object({ id }),
  reply: nothing,
});

const outcome = z.object({ status: deliveryStatus, error: z.string() });

export const testNoticeGroup = call('POST /noticeGroup/test', {
  summary: 'Send a group a test message, and say how it went',
  access: mayEdit,
  request: z.object({ id }),
  reply: outcome,
  bundledOnly: true,
});

export const chatMessage = outcome.extend({
  id,
  service: chatService,
  recipient: z.string(),
  /** What it was sent for, in the language of the request. */
  purpose: z.string(),
  summary: z.string(),
  content: chatContent,
  attempts: z.number(),
  createTime: time,
  nextTryTime: time.nullable(),
  sentTime: time.nullable(),
  actions: z.array(z.enum(['retry'])),
});

export const pageChatMessages = call('GET /dingMsgRecord/page', {
  summary: 'Every message to a chat app with its outcome, newest first',
  access: permission(LIST_CHAT_MESSAGES),
  request: z.object({
    ...paging,
    /** Part of the recipient or the text. */
    keyword: line(100).optional(),
    status: deliveryStatus.optional(),
    service: chatService.optional(),
    startDate: dayOrTime.optional(),
    endDate: dayOrTime.optional(),
  }),
  reply: pageOf(chatMessage),
  bundledOnly: true,
});

export const retryChatMessage = call('POST /dingMsgRecord/retry/{id}', {
  summary: 'Try a chat message again now, even if its day has passed',
  access: permission(RETRY_CHAT_MESSAGES),
  request: z.object({ id }),
  reply: outcome,
  bundledOnly: true,
});
