import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { MAX_EXPORT_ROWS, spreadsheetResponse } from '@/hrmserver/platform/http/spreadsheet';
import { badValue, notFound } from '@/hrmserver/platform/refusal';
import { findReadableFile, keyInUrl } from '@/hrmserver/platform/storage/files';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import {
  createSlide,
  deleteSlide,
  exportSlides,
  getSlide,
  listSlides,
  updateSlide,
  type slideForm,
} from '@/lib/contract/slides';
import { findSlides, SLIDE } from './find-slides';
import { slides } from './tables';

type Form = z.output<typeof slideForm>;

const WHAT = { zh: '轮播消息', en: 'slide' };
const LABELS = {
  title: { zh: '标题', en: 'Title' },
  content: { zh: '内容', en: 'Text' },
  linkUrl: { zh: '链接', en: 'Link' },
  startDate: { zh: '开始日期', en: 'First day' },
  endDate: { zh: '结束日期', en: 'Last day' },
};
const STATUS = { zh: '状态', en: 'Status' };

export const slideActions = editActions(
  'slide',
  { ...WHAT, en: 'a slide' },
  { ...LABELS, isOn: { zh: '启用', en: 'On' } },
);

function valuesOf({
  title,
  content,
  linkUrl,
  startDate,
  endDate,
  sort,
  status,
}: Form): Omit<typeof slides.$inferInsert, 'createdAt'> {
  if (endDate && endDate < startDate) {
    throw badValue('endDate', {
      zh: '结束日期不能早于开始日期',
      en: "The last day can't be before the first",
    });
  }
  return {
    title,
    content,
    linkUrl,
    startDate: startDate || null,
    endDate: endDate || null,
    sort,
    isOn: status === '0',
  };
}

async function picturesOf(caller: SignedIn, { imageUrl }: Form): Promise<StoredFile[]> {
  if (!imageUrl) return [];
  const key = keyInUrl(imageUrl);
  const file = key && (await findReadableFile(caller, { key }));
  if (file && file.mediaType.startsWith('image/')) return [file];
  throw badValue('imageUrl', {
    zh: '应为上传到本系统的图片',
    en: 'Must be a picture that was uploaded here',
  });
}

export const slideRoutes: Route[] = [
  handle(listSlides, (caller) => findSlides(caller, caller.input)),

  handle(getSlide, async (caller) => {
    const [found] = (await findSlides(caller, { ...caller.input, page: 1, limit: 1 })).list;
    if (!found) throw notFound(WHAT);
    return found;
  }),

  handle(exportSlides, async (caller) => {
    const page = await findSlides(caller, { ...caller.input, page: 1, limit: MAX_EXPORT_ROWS });
    const names = Object.keys(LABELS) as (keyof typeof LABELS)[];
    const [on, off] = { zh: ['启用', '停用'] as const, en: ['On', 'Off'] as const }[caller.locale];
    return spreadsheetResponse(caller, page, {
      name: { zh: WHAT.zh, en: 'Slides' },
      columns: [
        ...names.map((name) => ({
          title: LABELS[name],
          width: name.endsWith('Date') ? 12 : 40,
          value: (row: (typeof page.list)[number]) => row[name],
        })),
        { title: STATUS, width: 8, value: ({ status }) => (status === '0' ? on : off) },
      ],
    });
  }),

  handle(createSlide, async (caller) => {
    const values = { ...valuesOf(caller.input), createdAt: caller.clock.now() };
    const pictures = await picturesOf(caller, caller.input);
    return caller.db.transaction(async (tx) => {
      const added = only(await tx.insert(slides).values(values).returning());
      await setFilesOf(tx, caller, { kind: SLIDE, id: added.id }, pictures);
      await audit(tx, caller, slideActions.add, { target: added.title, after: asText(added) });
      return added;
    });
  }),

  handle(updateSlide, async (caller) => {
    const values = valuesOf(caller.input);
    const pictures = await picturesOf(caller, caller.input);
    await caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, slides, WHAT, caller.input);
      await tx
        .update(slides)
        .set({ ...values, version: old.version + 1 })
        .where(eq(slides.id, old.id));
      await setFilesOf(tx, caller, { kind: SLIDE, id: old.id }, pictures);
      await audit(tx, caller, slideActions.change, {
        target: values.title,
        before: asText(old),
        after: asText(values),
      });
    });
  }),

  handle(deleteSlide, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, slides, WHAT, caller.input);
      await tx.delete(slides).where(eq(slides.id, old.id));
      await setFilesOf(tx, caller, { kind: SLIDE, id: old.id }, []);
      await audit(tx, caller, slideActions.remove, { target: old.title, before: asText(old) });
    }),
  ),
];
