import { and, eq, inArray, notExists, type SQL } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import { groupBy } from '@/lib/common/group-by';
import { festivalsOf } from '../calendar/public';
import { findEmployees, hasBirthdayIn, type Employee } from '../organisation/public';
import { birthdaysOn } from './rules/birthdays';
import type { Day } from './rules/occasions';
import { greetingOptOuts, lifeEvents } from './tables';

/** Those who meet a condition on `users` and have not opted out. */
export function findWilling(db: Db, where: SQL): Promise<Employee[]> {
  const optOut = db.select().from(greetingOptOuts).where(eq(greetingOptOuts.userId, users.id));
  return findEmployees(db, and(where, notExists(optOut)));
}

export async function findDays(db: Db, dates: string[]): Promise<Day[]> {
  const keys = new Map(dates.map((date) => [date, birthdaysOn(date)]));
  const born = await findWilling(db, hasBirthdayIn([...keys.values()].flat()));
  const byBirthday = groupBy(born, ({ birthday }) => birthday);

  const events = await db
    .select()
    .from(lifeEvents)
    .where(inArray(lifeEvents.greetDate, dates))
    .orderBy(lifeEvents.id);
  const userIds = events.map(({ userId }) => userId);
  const people = userIds.length > 0 ? await findWilling(db, inArray(users.id, userIds)) : [];
  const byId = new Map(people.map((person) => [person.id, person]));

  const years = new Set(dates.map((date) => Number(date.slice(0, 4))));
  const festivals = [...years].flatMap((year) => festivalsOf(year));
  return dates.map((date) => ({
    date,
    festivals: festivals.filter((one) => one.date === date).map(({ key }) => key),
    birthdays: (keys.get(date) ?? [])
      .flatMap((key) => byBirthday.get(key) ?? [])
      .sort((a, b) => a.id - b.id),
    events: events.flatMap(({ id, kind, userId, greetDate }) => {
      const person = byId.get(userId);
      return person && greetDate === date ? [{ id, kind, person }] : [];
    }),
  }));
}
