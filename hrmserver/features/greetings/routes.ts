import { eq } from 'drizzle-orm';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only, ordered, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import {
  createGreeting,
  deleteGreeting,
  getGreeting,
  listChatGroups,
  listGreetings,
  updateGreeting,
} from '@/lib/contract/greetings';
import { noticeGroups } from '../chat/public';
import { showGreetings } from './find-greetings';
import { addGreeting, changeGreeting, removeGreeting, WHAT } from './save-greeting';
import { greetings } from './tables';

export const greetingRoutes: Route[] = [
  handle(listGreetings, async (caller) => {
    const { db, input } = caller;
    const where = input.type ? eq(greetings.type, input.type) : undefined;
    const rows = db
      .select()
      .from(greetings)
      .where(where)
      .orderBy(...ordered(input.order, greetings.createdAt, greetings.id));
    const page = await readPage(rows, db.$count(greetings, where), input);
    return { ...page, list: await showGreetings(caller, page.list) };
  }),

  handle(getGreeting, async (caller) => {
    const row = await requireRow(caller.db, greetings, WHAT, caller.input.id);
    return only(await showGreetings(caller, [row]));
  }),

  handle(listChatGroups, async ({ db }) => {
    const groups = await db.select().from(noticeGroups).orderBy(noticeGroups.id);
    return groups.map(({ name, handle: wxToken, service, isOn }) => ({
      groupName: name,
      wxToken,
      service,
      status: isOn ? '0' : '1',
    }));
  }),

  handle(createGreeting, (caller) => addGreeting(caller, caller.input)),
  handle(updateGreeting, (caller) => changeGreeting(caller, caller.input)),
  handle(deleteGreeting, (caller) => removeGreeting(caller, caller.input.id)),
];
