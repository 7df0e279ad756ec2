import * as z from 'zod';
import { call, signedIn } from './call';
import { id, time } from './fields';

export const notice = z.object({
  id,
  title: z.string(),
  /** 1 opens `url` in a new window; anything else shows `content` in a dialog. */
  type: z.number(),
  url: z.string(),
  /** HTML: show it in a sandboxed frame. */
  content: z.string(),
  /** 1 while it is on show. */
  status: z.number(),
  createTime: time.optional(),
});

export const listNotices = call('GET /sysNotice/list', {
  summary: 'The notices on show, newest first',
  access: signedIn,
  request: z.object({ status: z.literal([1, '1']).default(1) }),
  reply: z.object({ list: z.array(notice) }),
});
