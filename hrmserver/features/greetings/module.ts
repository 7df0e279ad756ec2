import type { Db } from '@/hrmserver/platform/database/database';
import type { User } from '@/hrmserver/platform/identity/user';
import type { Module } from '@/hrmserver/platform/module';
import { hasPermission } from '@/lib/common/permissions';
import { VIEW_GREETING_CALENDAR } from '@/lib/contract/greeting-plan';
import { GREETING_PERMISSIONS } from '@/lib/contract/greetings';
import { calendarRoute } from './calendar';
import { addGreetingsDemo } from './demo';
import { GREETING, GREETING_TEXT } from './find-greetings';
import { eventActions, eventRoutes } from './life-events/routes';
import { greetingMenus } from './menus';
import { optOutRoutes } from './opt-outs';
import { pageRoutes } from './page';
import { greetingRoutes } from './routes';
import { greetingActions } from './save-greeting';
import { sendGreetings } from './send-greetings';
import { templateActions, templateRoutes } from './templates';

function mayReadPictures(_db: Db, user: User): Promise<boolean> {
  return Promise.resolve(hasPermission(user, [GREETING_PERMISSIONS.list, VIEW_GREETING_CALENDAR]));
}

export const greetingsModule: Module = {
  routes: [
    ...greetingRoutes,
    ...templateRoutes,
    ...eventRoutes,
    ...optOutRoutes,
    ...pageRoutes,
    calendarRoute,
  ],
  menus: greetingMenus,
  auditActions: [greetingActions, templateActions, eventActions].flatMap((all) =>
    Object.values(all),
  ),
  jobs: [sendGreetings],
  hooks: { mayReadFileOf: { [GREETING]: mayReadPictures, [GREETING_TEXT]: mayReadPictures } },
  demo: addGreetingsDemo,
};
