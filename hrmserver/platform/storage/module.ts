import { and, desc, eq, isNull, lt, sql } from 'drizzle-orm';
import { labelUpload, listUploads, uploadFile, uploadPicture } from '@/lib/contract/storage';
import { DAY } from '../clock';
import { contains, mapPage, readPage } from '../database/queries';
import { handle } from '../http/route';
import type { Job } from '../jobs';
import type { Module } from '../module';
import { forbidden } from '../refusal';
import { checkStore } from './check-store';
import { discardFiles, removeDiscarded } from './discard';
import { downloadRoutes } from './downloads';
import { describeFile, storeUpload } from './files';
import { requirePicture } from './pictures';
import { files } from './tables';

const UPLOAD_KEPT_FOR = 30 * DAY;

/** A record that takes an upload has a row of its own, which keeps the bytes. */
export const clearOldUploads: Job = {
  name: 'clear-old-uploads',
  title: { zh: '清理无用的上传', en: 'Clear unused uploads' },
  cron: '30 3 * * *',
  async run({ db, clock, blobs, log }) {
    const isOld = lt(files.createdAt, clock.after(-UPLOAD_KEPT_FOR));
    await discardFiles(db, and(isNull(files.ownerKind), isOld));
    await removeDiscarded({ db, blobs, log });
    await blobs.removeTemporaryBefore(clock.after(-DAY));
  },
};

export const storageModule: Module = {
  install: checkStore,
  jobs: [clearOldUploads],
  routes: [
    handle(uploadFile, async (caller) => describeFile(await storeUpload(caller, caller.uploads))),

    handle(uploadPicture, async (caller) => {
      for (const upload of caller.uploads) await requirePicture(upload);
      return describeFile(await storeUpload(caller, caller.uploads));
    }),

    handle(labelUpload, async ({ db, user, clock, input: { storageId, ...label } }) => {
      const [file] = await db
        .update(files)
        .set({ label, createdAt: clock.now() })
        .where(and(eq(files.id, storageId), eq(files.uploadedBy, user.id)))
        .returning();
      if (!file) throw forbidden({ zh: '这不是您上传的文件', en: 'You did not upload this file' });
      return { ...describeFile(file), ...file.label };
    }),

    handle(listUploads, async ({ db, user, clock, input }) => {
      const where = and(
        eq(files.uploadedBy, user.id),
        isNull(files.ownerKind),
        contains(input.name, files.name),
        input.uniqueId ? sql`${files.label} ->> 'uniqueId' = ${input.uniqueId}` : undefined,
      );
      const rows = db.select().from(files).where(where).orderBy(desc(files.id));
      return mapPage(await readPage(rows, db.$count(files, where), input), (file) => ({
        ...describeFile(file),
        type: file.mediaType,
        createDate: clock.format(file.createdAt),
      }));
    }),

    ...downloadRoutes,
  ],
};
