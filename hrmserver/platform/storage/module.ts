import { and, eq, isNull, lt } from 'drizzle-orm';
import { downloadFile, labelUpload, uploadFile, uploadPicture } from '@/lib/contract/storage';
import { DAY } from '../clock';
import { handle } from '../http/route';
import type { Job } from '../jobs';
import type { Module } from '../module';
import { forbidden } from '../refusal';
import { fileResponse } from './file-response';
import { describeFile, findReadableFile, storeUpload } from './files';
import { requirePicture } from './pictures';
import { files } from './tables';

const UPLOAD_KEPT_FOR = 30 * DAY;

/** A record that takes an upload has a row of its own, which keeps the bytes. */
export const clearOldUploads: Job = {
  name: 'clear-old-uploads',
  cron: '30 3 * * *',
  async run({ db, clock, blobs }) {
    const removed = await db
      .delete(files)
      .where(and(isNull(files.ownerKind), lt(files.createdAt, clock.after(-UPLOAD_KEPT_FOR))))
      .returning({ blob: files.blob });
    for (const { blob } of removed) {
      if ((await db.$count(files, eq(files.blob, blob))) === 0) await blobs.remove(blob);
    }
    await blobs.removeTemporaryBefore(clock.after(-DAY));
  },
};

export const storageModule: Module = {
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

    handle(downloadFile, async (caller) => {
      const file = await findReadableFile(caller, { key: caller.input.key });
      const download = caller.input.download !== undefined;
      return fileResponse(caller.blobs, file, { range: caller.header('Range'), download });
    }),
  ],
};
