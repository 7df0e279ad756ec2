import * as z from 'zod';
import { MB } from '@/lib/common/file-size';
import { call, nothing, permission } from './call';
import { id, integer, line, pageOf, paging, requiredLine, version, webAddress } from './fields';
import { notice } from './notices';

const mayList = permission('system:notice:list');
const edit = {
  access: permission('system:notice:edit'),
  bundledOnly: true,
  maxBodyBytes: 2 * MB,
} as const;

export const noticeForm = z.object({
  title: requiredLine(100),
  /** 1 is a link and needs `url`; 2 is a text and needs `content`. */
  type: integer(1, 2),
  url: webAddress.default(''),
  /** HTML. */
  content: z.string().default(''),
  /** 1 while it is on show, else 0. */
  status: integer(0, 1).default(1),
});

export const noticeRow = notice.omit({ content: true }).extend({ version });

export const pageNotices = call('GET /sysNotice/page', {
  summary: 'A page of all notices, newest first',
  access: mayList,
  bundledOnly: true,
  request: z.object({ ...paging, title: line(100).optional() }),
  reply: pageOf(noticeRow),
});

export const getNotice = call('GET /sysNotice/get', {
  summary: 'One notice, with its text',
  access: mayList,
  bundledOnly: true,
  request: z.object({ id }),
  reply: notice.extend({ version }),
});

export const createNotice = call('POST /sysNotice/create', {
  ...edit,
  summary: 'Add a notice',
  request: noticeForm,
  reply: z.object({ id }),
});

export const updateNotice = call('PUT /sysNotice/update', {
  ...edit,
  summary: 'Change a notice',
  request: noticeForm.extend({ id, version }),
  reply: nothing,
});

export const deleteNotice = call('DELETE /sysNotice/delete', {
  ...edit,
  summary: 'Delete a notice',
  request: z.object({ id }),
  reply: nothing,
});
