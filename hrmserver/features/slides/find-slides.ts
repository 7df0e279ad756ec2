import { and, desc, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { contains, mapPage, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { fileUrl, findFilesOf } from '@/hrmserver/platform/storage/files';
import { hasPermission } from '@/lib/common/permissions';
import { LIST_SLIDES, type listSlides } from '@/lib/contract/slides';
import { slides } from './tables';

/** The kind of record that owns a slide's picture. */
export const SLIDE = 'slide';

export async function findSlides(
  { db, user, clock }: SignedIn,
  query: z.output<typeof listSlides.request> & { id?: number },
): Promise<z.output<typeof listSlides.reply>> {
  const today = clock.today();
  const isShown: SQL<boolean> = sql`(${slides.isOn}
    and coalesce(${slides.startDate} <= ${today}, true) and coalesce(${slides.endDate} >= ${today}, true))`;
  const where = and(
    query.shown || !hasPermission(user, [LIST_SLIDES]) ? isShown : undefined,
    contains(query.title, slides.title),
    query.status && eq(slides.isOn, query.status === '0'),
    query.id ? eq(slides.id, query.id) : undefined,
  );
  const rows = db
    .select({ ...getTableColumns(slides), isShown })
    .from(slides)
    .where(where)
    .orderBy(slides.sort, desc(slides.id));
  const page = await readPage(rows, db.$count(slides, where), query);
  const pictures = await findFilesOf(
    db,
    SLIDE,
    page.list.map(({ id }) => id),
    'attachment',
  );
  return mapPage(page, (row) => ({
    ...row,
    imageUrl: pictures.get(row.id)?.map(fileUrl)[0] ?? '',
    startDate: row.startDate ?? '',
    endDate: row.endDate ?? '',
    status: row.isOn ? '0' : '1',
    createDate: clock.format(row.createdAt),
  }));
}
