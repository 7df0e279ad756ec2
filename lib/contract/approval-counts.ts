import * as z from 'zod';
import { call, signedIn } from './call';

/** Apart from the other approval calls, since every page's menu shows it. */
export const countApprovals = call('GET /approval/counts', {
  summary: "The caller's tasks, returned requests and unread copies",
  access: signedIn,
  reply: z.object({ todo: z.number(), returned: z.number(), unread: z.number() }),
  live: true,
  bundledOnly: true,
});
