import { eq } from 'drizzle-orm';
import type { Db } from '../database/database';
import { outbox } from './tables';

type Unsent = 'pending' | 'failed' | 'uncertain';

export async function countUnsent(db: Db): Promise<Record<Unsent, number>> {
  const count = (status: Unsent): Promise<number> => db.$count(outbox, eq(outbox.status, status));
  return {
    pending: await count('pending'),
    failed: await count('failed'),
    uncertain: await count('uncertain'),
  };
}
