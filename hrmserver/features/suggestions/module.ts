import { eq } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import type { User } from '@/hrmserver/platform/identity/user';
import type { Module } from '@/hrmserver/platform/module';
import { BOX_PATH, EDIT_BOXES } from '@/lib/contract/suggestions';
import { remindHandlers } from './announce';
import { clearStaged } from './attachments';
import { boxActions, boxRoutes, findHandlers } from './boxes';
import { addDemoSuggestions } from './demo';
import { findStanding, mayRead, SUGGESTION } from './policy';
import { suggestionRoutes } from './routes';
import { handlers } from './tables';

async function mayReadFile(db: Db, user: User, id: number): Promise<boolean> {
  const standing = await findStanding(db, user, id);
  return standing !== undefined && mayRead(standing);
}

/** Nobody inherits a box: writers trusted it to the handlers whose names it showed. */
const handOver: HandOver = {
  async describe(db, leaverId) {
    const all = await findHandlers(db);
    const own = all.filter(({ id }) => id === leaverId);
    const alone = own.filter(
      (one) => all.filter(({ boxId }) => boxId === one.boxId).length === 1,
    ).length;
    const line = {
      zh: `将不再处理 ${own.length} 个意见箱${alone ? `，其中 ${alone} 个需要另行指定处理人` : ''}`,
      en: `Suggestion boxes that they stop handling: ${own.length}${alone ? `, of which ${alone} will need a new handler` : ''}`,
    };
    return own.length > 0 ? [line] : [];
  },
  async run(tx, _services, { leaverId }) {
    await tx.delete(handlers).where(eq(handlers.userId, leaverId));
  },
};

export const suggestionsModule: Module = {
  routes: [...boxRoutes, ...suggestionRoutes],
  menus: [
    {
      key: 'welfare.suggestionBox',
      parent: 'welfare',
      title: { zh: '意见箱', en: 'Suggestion box' },
      path: 'suggestionBox',
      component: 'welfare/suggestionBox',
      icon: 'idea',
      sort: 90,
      forEveryone: true,
      buttons: [
        {
          permission: EDIT_BOXES,
          title: { zh: '管理意见箱', en: 'Manage the boxes' },
          roles: ['hr'],
        },
      ],
    },
  ],
  auditActions: Object.values(boxActions),
  jobs: [remindHandlers, clearStaged],
  hooks: { mayReadFileOf: { [SUGGESTION]: mayReadFile }, handOver, unloggedPath: BOX_PATH },
  demo: addDemoSuggestions,
};
