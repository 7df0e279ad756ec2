import {
  and,
  arrayContains,
  desc,
  eq,
  getTableColumns,
  inArray,
  or,
  sql,
  type SQL,
} from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import { contains, mapPage, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { describeFile, fileUrl, findFilesOf } from '@/hrmserver/platform/storage/files';
import type { listRecordings } from '@/lib/contract/recordings';
import { checkedAudio, recordings } from './tables';

/** The kind of record that owns the files. The audio is its `source`. */
export const RECORDING = 'recording';

const MOST_TAGS = 200;

/** No permission opens a private recording, not even the administrator's. */
export const isHeardBy = (user: User): SQL | undefined =>
  or(eq(recordings.isPublic, true), eq(recordings.createdBy, user.id));

export async function mayHear(db: Db, user: User, id: number): Promise<boolean> {
  return (await db.$count(recordings, and(eq(recordings.id, id), isHeardBy(user)))) > 0;
}

export async function findTags({ db, user }: SignedIn): Promise<string[]> {
  const tag = sql<string>`unnest(${recordings.tags})`.as('tag');
  const used = db.select({ tag }).from(recordings).where(isHeardBy(user)).as('used');
  const rows = await db
    .select({ tag: used.tag })
    .from(used)
    .groupBy(sql`tag`)
    .orderBy(sql`count(*) desc, tag`)
    .limit(MOST_TAGS);
  return rows.map((row) => row.tag);
}

export async function findRecordings(
  { db, user, clock }: SignedIn,
  query: z.output<typeof listRecordings.request> & { id?: number },
): Promise<z.output<typeof listRecordings.reply>> {
  const tagsText = sql`array_to_string(${recordings.tags}, ' ')`;
  const words = query.keyword?.split(/\s+/) ?? [];
  const where = and(
    isHeardBy(user),
    query.id ? eq(recordings.id, query.id) : undefined,
    query.createBy ? eq(recordings.createdBy, query.createBy) : undefined,
    query.recordTag ? arrayContains(recordings.tags, [query.recordTag]) : undefined,
    ...words.map((word) => contains(word, recordings.theme, recordings.notes, tagsText)),
  );
  const rows = db
    .select({ ...getTableColumns(recordings), userName: users.name })
    .from(recordings)
    .innerJoin(users, eq(users.id, recordings.createdBy))
    .where(where)
    .orderBy(desc(recordings.recordedAt), desc(recordings.id));
  const page = await readPage(rows, db.$count(recordings, where), query);

  const ids = page.list.map(({ id }) => id);
  const audio = await findFilesOf(db, RECORDING, ids, 'source');
  const attachments = await findFilesOf(db, RECORDING, ids, 'attachment');
  const audioIds = [...audio.values()].flat().map(({ id }) => id);
  const lengths = await db
    .select()
    .from(checkedAudio)
    .where(inArray(checkedAudio.fileId, audioIds));

  return mapPage(page, (row) => {
    const stored = audio.get(row.id)?.map(describeFile)[0];
    const attached = attachments.get(row.id) ?? [];
    return {
      ...row,
      originalFileName: row.theme,
      fileName: stored?.name ?? '',
      recordSrc: stored?.url ?? '',
      mp3Storage: stored,
      accStore: stored,
      recordTag: row.tags.join(','),
      ifOpen: row.isPublic ? '1' : '0',
      recordTime: clock.format(row.recordedAt),
      recordContent: row.notes,
      extraFile: attached.map(fileUrl).join('|'),
      attachs: attached.map(describeFile),
      createBy: row.createdBy,
      seconds: lengths.find(({ fileId }) => fileId === stored?.id)?.seconds ?? undefined,
    };
  });
}
