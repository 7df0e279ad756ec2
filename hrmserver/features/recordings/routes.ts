import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { forbidden } from '@/hrmserver/platform/refusal';
import { describeFile, onlyUpload, storeUpload } from '@/hrmserver/platform/storage/files';
import {
  createRecording,
  deleteRecording,
  getRecording,
  getRecordingLimits,
  listRecordings,
  listRecordingTags,
  updateRecording,
  uploadAudio,
} from '@/lib/contract/recordings';
import { checkAudio } from './check-audio';
import { findRecordings, findTags } from './find-recordings';
import { removeRecording, saveRecording, WHAT } from './save-recording';
import { checkedAudio, recordings } from './tables';

export const recordingRoutes: Route[] = [
  handle(uploadAudio, async (caller) => {
    const { mediaType, seconds } = await checkAudio(onlyUpload(caller.uploads));
    const stored = describeFile(await storeUpload(caller, caller.uploads, { mediaType }));
    await caller.db.insert(checkedAudio).values({ fileId: stored.id, seconds });
    return { mp3Storage: stored, accStore: stored, uploadFileName: stored.name };
  }),

  handle(getRecordingLimits, async ({ settings }) => ({
    maxBytes: settings.uploadLimits.recording,
  })),

  handle(listRecordingTags, async (caller) => (await findTags(caller)).join(',')),

  handle(listRecordings, (caller) => findRecordings(caller, caller.input)),

  handle(getRecording, async (caller) => {
    const [found] = (await findRecordings(caller, { ...caller.input, page: 1, limit: 1 })).list;
    if (found) return found;
    await requireRow(caller.db, recordings, WHAT, caller.input.id);
    throw forbidden({ zh: '该录音未公开', en: 'This recording is private' });
  }),

  handle(createRecording, async (caller) => ({ id: await saveRecording(caller, caller.input) })),

  handle(updateRecording, async (caller) => void (await saveRecording(caller, caller.input))),

  handle(deleteRecording, (caller) => removeRecording(caller, caller.input.id)),
];
