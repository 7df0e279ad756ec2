import { users } from '@/hrmserver/platform/identity/tables';
import type { TestServer } from '@/hrmserver/testing/test-server';
import { staffRecords } from '../../organisation/tables';

type Record = Omit<typeof staffRecords.$inferInsert, 'userId'>;

export function lunar(lunarMonth: number, lunarDay: number): Record {
  return { birthDate: '1990-03-03', birthdayType: 'lunar', lunarMonth, lunarDay };
}

/** Adds someone with a staff record, and gives their id. */
export async function addPerson(
  { db, services }: TestServer,
  name: string,
  record: Record = {},
  account: Partial<typeof users.$inferInsert> = {},
) {
  const accessEndsAt = record.leaveDate ? services.clock.endOf(record.leaveDate) : null;
  const values = { name, loginName: name, createdAt: new Date(0), accessEndsAt, ...account };
  const [user] = await db.insert(users).values(values).returning();
  await db.insert(staffRecords).values({ ...record, userId: user!.id });
  return user!.id;
}

export function moveTo(server: TestServer, time: string) {
  const { clock } = server.services;
  server.advance(clock.startOf(time).getTime() - clock.now().getTime());
}
