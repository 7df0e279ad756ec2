import { eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import type { Services } from '@/hrmserver/platform/services';
import { fileUrl, findFilesOf } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { groupBy } from '@/lib/common/group-by';
import { SEND_TIMES, type greeting } from '@/lib/contract/greetings';
import { noticeGroups, type NoticeGroup } from '../chat/public';
import { greetingGroups, greetings, type Greeting } from './tables';

/** The kinds of record that own a greeting's listed pictures, and those inside its text. */
export const GREETING = 'greeting';
export const GREETING_TEXT = 'greetingText';

export interface WholeGreeting extends Greeting {
  groups: Pick<NoticeGroup, 'id' | 'name' | 'service' | 'handle' | 'isOn'>[];
  pictures: StoredFile[];
}

async function withParts(db: Db, rows: Greeting[]): Promise<WholeGreeting[]> {
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const { id, name, service, handle, isOn } = noticeGroups;
  const groups = await db
    .select({ greetingId: greetingGroups.greetingId, id, name, service, handle, isOn })
    .from(greetingGroups)
    .innerJoin(noticeGroups, eq(id, greetingGroups.groupId))
    .where(inArray(greetingGroups.greetingId, ids))
    .orderBy(id);
  const byGreeting = groupBy(groups, ({ greetingId }) => greetingId);
  const pictures = await findFilesOf(db, GREETING, ids, 'attachment');
  return rows.map((row) => ({
    ...row,
    groups: byGreeting.get(row.id) ?? [],
    pictures: pictures.get(row.id) ?? [],
  }));
}

/** The greetings that go to some group that is on, each with only those groups. */
export async function findLiveGreetings(db: Db): Promise<WholeGreeting[]> {
  const all = await withParts(
    db,
    await db.select().from(greetings).orderBy(greetings.sendTime, greetings.id),
  );
  return all
    .map((one) => ({ ...one, groups: one.groups.filter(({ isOn }) => isOn) }))
    .filter(({ groups }) => groups.length > 0);
}

export function timeTypeOf(sendTime: string): number {
  return SEND_TIMES.findIndex((time) => time === sendTime) + 1;
}

export async function showGreetings(
  { db, clock }: Services,
  rows: Greeting[],
): Promise<z.output<typeof greeting>[]> {
  return (await withParts(db, rows)).map(({ groups, pictures, ...row }) => ({
    ...row,
    excuteTime: row.sendTime,
    excuteTimeType: timeTypeOf(row.sendTime),
    groupToken: groups.map(({ handle }) => handle).join(','),
    groupNames: groups.map(({ name }) => name),
    storageList: pictures.map((file) => ({
      storageId: file.id,
      storageUrl: fileUrl(file),
      storageName: file.name,
    })),
    createDate: clock.format(row.createdAt),
  }));
}
