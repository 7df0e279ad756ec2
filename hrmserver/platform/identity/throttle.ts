import { eq, lte, sql } from 'drizzle-orm';
import { Errno } from '@/lib/contract/errno';
import { MINUTE } from '../clock';
import type { Db } from '../database/database';
import { only } from '../database/queries';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import { throttles } from './tables';

export interface Limit {
  key: string;
  tries: number;
  minutes: number;
}

/**
 * Counts a try, and refuses it when that passes the limit. It is counted before it is judged, and
 * in the database, so that neither parallel requests nor several nodes get extra tries.
 */
export async function countTry({ db, clock }: Services, limit: Limit): Promise<void> {
  const endsAt = clock.after(limit.minutes * MINUTE);
  const isOver = lte(throttles.endsAt, clock.now());
  const rows = await db
    .insert(throttles)
    .values({ key: limit.key, count: 1, endsAt })
    .onConflictDoUpdate({
      target: throttles.key,
      set: {
        count: sql`case when ${isOver} then 1 else ${throttles.count} + 1 end`,
        endsAt: sql`case when ${isOver} then excluded.ends_at else ${throttles.endsAt} end`,
      },
    })
    .returning();
  const counted = only(rows);
  if (counted.count <= limit.tries) return;

  const minutes = Math.ceil((counted.endsAt.getTime() - clock.now().getTime()) / MINUTE);
  throw new Refusal(Errno.tooManyTries, {
    zh: `尝试次数过多，请 ${minutes} 分钟后再试`,
    en: `Too many tries; wait ${minutes} min and try again`,
  });
}

/** Takes back one try that turned out to be good. */
export async function uncountTry(db: Db, key: string): Promise<void> {
  await db
    .update(throttles)
    .set({ count: sql`greatest(${throttles.count} - 1, 0)` })
    .where(eq(throttles.key, key));
}

export async function forgetTries(db: Db, keyPrefix: string): Promise<void> {
  await db.delete(throttles).where(sql`starts_with(${throttles.key}, ${keyPrefix})`);
}
