import { and, eq, isNull, or } from 'drizzle-orm';
import type * as z from 'zod';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, forbidden, stale } from '@/hrmserver/platform/refusal';
import { discardFiles, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { findFilesAt, keyInUrl } from '@/hrmserver/platform/storage/files';
import { moveFilesTo } from '@/hrmserver/platform/storage/owned-files';
import { files, type StoredFile } from '@/hrmserver/platform/storage/tables';
import { MAX_ATTACHMENTS, splitTags, type recordingForm } from '@/lib/contract/recordings';
import { RECORDING } from './find-recordings';
import { checkedAudio, recordings, type Recording } from './tables';

type Form = z.output<typeof recordingForm> & { id?: number; version?: number };

export const WHAT = { zh: '录音', en: 'recording' };

async function lockOwn(tx: Tx, { user }: SignedIn, id: number): Promise<Recording> {
  const row = await lockRow(tx, recordings, WHAT, { id });
  if (row.createdBy === user.id) return row;
  throw forbidden({
    zh: '只有上传者可以修改或删除录音',
    en: 'Only its creator can change or delete a recording',
  });
}

/** The caller's own upload, or the audio that the record has. The lock keeps it to one record. */
async function lockAudio(tx: Tx, { user }: SignedIn, id: number, url: string): Promise<StoredFile> {
  const isFree = and(isNull(files.ownerKind), eq(files.uploadedBy, user.id));
  const isHeld = and(eq(files.ownerKind, RECORDING), eq(files.ownerId, id));
  const [file] = await tx
    .select()
    .from(files)
    .where(and(eq(files.key, keyInUrl(url) ?? ''), or(isFree, isHeld)))
    .for('update');
  if (file && (await tx.$count(checkedAudio, eq(checkedAudio.fileId, file.id))) > 0) return file;
  throw badValue('recordSrc', {
    zh: '应为您刚上传、且未用于其他录音的音频',
    en: 'Must be audio that you uploaded, and that no other recording has',
  });
}

function attachmentsOf(caller: SignedIn, form: Form): Promise<StoredFile[]> {
  const urls =
    form.extraFile?.split('|').filter(Boolean) ?? form.attachs?.map(({ url }) => url) ?? [];
  if (urls.length > MAX_ATTACHMENTS) {
    throw badValue('extraFile', {
      zh: `上传文件数量不能超过 ${MAX_ATTACHMENTS} 个!`,
      en: `No more than ${MAX_ATTACHMENTS} files can be uploaded.`,
    });
  }
  return findFilesAt(caller, 'extraFile', urls);
}

/** Adds one, or with an `id` changes it. Resolves to its id. */
export async function saveRecording(caller: SignedIn, form: Form): Promise<number> {
  const { db, clock, user } = caller;
  const attachments = await attachmentsOf(caller, form);
  const values = {
    theme: form.originalFileName,
    tags: splitTags(form.recordTag),
    notes: form.recordContent,
    isPublic: String(form.ifOpen) === '1',
    ...(form.recordTime && { recordedAt: clock.startOf(form.recordTime) }),
  };

  const write = async (tx: Tx): Promise<number> => {
    if (form.id === undefined) {
      const added = {
        recordedAt: clock.now(),
        ...values,
        createdBy: user.id,
        createdAt: clock.now(),
      };
      return only(await tx.insert(recordings).values(added).returning()).id;
    }
    const { id, version } = await lockOwn(tx, caller, form.id);
    if (form.version !== undefined && form.version !== version) throw stale();
    await tx
      .update(recordings)
      .set({ ...values, version: version + 1 })
      .where(eq(recordings.id, id));
    return id;
  };

  const id = await db.transaction(async (tx) => {
    const owner = { kind: RECORDING, id: await write(tx) };
    const audio = await lockAudio(tx, caller, owner.id, form.recordSrc);
    await moveFilesTo(tx, caller, owner, [audio], 'source');
    await moveFilesTo(tx, caller, owner, attachments);
    return owner.id;
  });
  await removeDiscarded(caller);
  return id;
}

export async function removeRecording(caller: SignedIn, id: number): Promise<void> {
  await caller.db.transaction(async (tx) => {
    await lockOwn(tx, caller, id);
    await tx.delete(recordings).where(eq(recordings.id, id));
    await discardFiles(tx, and(eq(files.ownerKind, RECORDING), eq(files.ownerId, id)));
  });
  await removeDiscarded(caller);
}
