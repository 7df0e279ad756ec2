import { desc, eq, getTableColumns } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Clock } from '@/hrmserver/platform/clock';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import {
  createNotice,
  deleteNotice,
  getNotice,
  pageNotices,
  updateNotice,
  type noticeForm,
} from '@/lib/contract/notice-editing';
import { listNotices } from '@/lib/contract/notices';
import { sanitise } from '../mail/public';
import { notices } from './tables';

type Notice = typeof notices.$inferSelect;

/** More than a carousel can usefully turn through. */
const MOST_ON_SHOW = 20;
const NOTICE = { zh: '公告', en: 'notice' };
const NEWEST_FIRST = [desc(notices.createdAt), desc(notices.id)];

export const noticeActions = editActions(
  'notice',
  { ...NOTICE, en: 'a notice' },
  {
    title: { zh: '标题', en: 'Title' },
    url: { zh: '链接', en: 'Link' },
    isShown: { zh: '显示', en: 'On show' },
  },
);

function showNotice(
  clock: Clock,
  row: Omit<Notice, 'html'> & { html?: string },
): z.output<typeof getNotice.reply> {
  return {
    ...row,
    type: row.url ? 1 : 2,
    content: row.html ?? '',
    status: Number(row.isShown),
    createTime: clock.format(row.createdAt),
  };
}

function valuesOf({
  title,
  type,
  url,
  content,
  status,
}: z.output<typeof noticeForm>): Pick<Notice, 'title' | 'url' | 'html' | 'isShown'> {
  const shared = { title, isShown: status === 1 };
  if (type === 1 && !url)
    throw badValue('url', { zh: '请填写链接', en: 'Give the address that it opens' });
  if (type === 1) return { ...shared, url, html: '' };
  const html = sanitise(content, { keepStyleSheets: false, resolvePicture: () => undefined });
  if (!html.trim()) throw badValue('content', { zh: '请填写内容', en: 'Write its text' });
  return { ...shared, url: '', html };
}

export const noticeRoutes: Route[] = [
  handle(listNotices, async ({ db, clock }) => {
    const rows = await db
      .select()
      .from(notices)
      .where(eq(notices.isShown, true))
      .orderBy(...NEWEST_FIRST)
      .limit(MOST_ON_SHOW);
    return { list: rows.map((row) => showNotice(clock, row)) };
  }),

  handle(pageNotices, async ({ db, clock, input }) => {
    const where = contains(input.title, notices.title);
    const { html, ...columns } = getTableColumns(notices);
    const rows = db
      .select(columns)
      .from(notices)
      .where(where)
      .orderBy(...NEWEST_FIRST);
    return mapPage(await readPage(rows, db.$count(notices, where), input), (row) =>
      showNotice(clock, row),
    );
  }),

  handle(getNotice, async ({ db, clock, input }) =>
    showNotice(clock, await requireRow(db, notices, NOTICE, input.id)),
  ),

  handle(createNotice, async (caller) => {
    const values = { ...valuesOf(caller.input), createdAt: caller.clock.now() };
    return caller.db.transaction(async (tx) => {
      await audit(tx, caller, noticeActions.add, { target: values.title, after: asText(values) });
      return only(await tx.insert(notices).values(values).returning({ id: notices.id }));
    });
  }),

  handle(updateNotice, async (caller) => {
    const values = valuesOf(caller.input);
    await caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, notices, NOTICE, caller.input);
      await tx
        .update(notices)
        .set({ ...values, version: old.version + 1 })
        .where(eq(notices.id, old.id));
      await audit(tx, caller, noticeActions.change, {
        target: values.title,
        before: asText(old),
        after: asText(values),
      });
    });
  }),

  handle(deleteNotice, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, title } = await lockRow(tx, notices, NOTICE, caller.input);
      await tx.delete(notices).where(eq(notices.id, id));
      await audit(tx, caller, noticeActions.remove, { target: title });
    }),
  ),
];
