import { desc, eq } from 'drizzle-orm';
import { handle } from '@/hrmserver/platform/http/route';
import type { Module } from '@/hrmserver/platform/module';
import { listNotices } from '@/lib/contract/notices';
import { addDemoNotices } from './demo';
import { notices } from './tables';

/** More than a carousel can usefully turn through. */
const MOST_ON_SHOW = 20;

export const noticesModule: Module = {
  demo: addDemoNotices,
  routes: [
    handle(listNotices, async ({ db, clock }) => {
      const rows = await db
        .select()
        .from(notices)
        .where(eq(notices.isShown, true))
        .orderBy(desc(notices.createdAt), desc(notices.id))
        .limit(MOST_ON_SHOW);
      const list = rows.map(({ html, createdAt, ...row }) => ({
        ...row,
        type: row.url ? 1 : 2,
        content: html,
        status: 1,
        createTime: clock.format(createdAt),
      }));
      return { list };
    }),
  ],
};
