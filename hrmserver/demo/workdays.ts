import { eq } from 'drizzle-orm';
import { DAY, MINUTE } from '../platform/clock';
import type { Db } from '../platform/database/database';
import { users } from '../platform/identity/tables';
import type { Services } from '../platform/services';

const DAYS_OF_HISTORY = 28;

export interface DemoWorkday {
  person: { id: number; name: string; loginName: string };
  /** Differs from person to person and day to day, and is the same in every demo. */
  turn: number;
  /** The moment this many minutes after they came in. */
  timeAfter(minutes: number): Date;
}

export function deskAddress(userId: number): string {
  return `10.20.${1 + (userId % 4)}.${20 + userId}`;
}

/** Each person's days at work in the weeks before today, for the demo's logs. */
export async function demoWorkdays(db: Db, { clock }: Services): Promise<DemoWorkday[]> {
  const people = await db.select().from(users).where(eq(users.status, 'active'));
  return Array.from({ length: DAYS_OF_HISTORY }, (_, ago) => ago + 1).flatMap((ago) => {
    const day = clock.format(clock.after(-ago * DAY)).slice(0, 10);
    if ([0, 6].includes(new Date(day).getUTCDay())) return [];
    const opening = clock.startOf(`${day} 08:30:00`).getTime();
    return people.map((person) => {
      const turn = (person.id * 7919 + ago * ago * 104_729 + person.id * ago * 31) % 1009;
      const arrival = opening + turn * 4100;
      return { person, turn, timeAfter: (minutes) => new Date(arrival + minutes * MINUTE) };
    });
  });
}
