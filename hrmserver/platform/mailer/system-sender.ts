import type { Db } from '../database/database';
import { systemSender } from './tables';

export type SystemSender = Omit<typeof systemSender.$inferSelect, 'id'>;

export async function findSystemSender(db: Db): Promise<SystemSender | undefined> {
  const [sender] = await db.select().from(systemSender);
  return sender;
}

export async function hasSystemSender(db: Db): Promise<boolean> {
  return (await findSystemSender(db)) !== undefined;
}

export async function storeSystemSender(db: Db, sender: SystemSender): Promise<void> {
  await db
    .insert(systemSender)
    .values(sender)
    .onConflictDoUpdate({ target: systemSender.id, set: sender });
}
