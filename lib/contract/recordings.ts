import * as z from 'zod';
import { call, nothing, policy, signedIn } from './call';
import { dayOrTime, id, line, pageOf, paging, requiredLine, rule, time, version } from './fields';
import { storedFile } from './storage';

export const AUDIO_TYPES = ['mp3', 'mp4', 'm4a', 'aac', 'wav'];
export const MAX_ATTACHMENTS = 5;
const [MAX_TAGS, MAX_TAG_LENGTH] = [10, 30];

/** They are saved with `;` between them and read with `,`, so a tag can hold neither. */
export function splitTags(text: string): string[] {
  return [...new Set(text.split(/[;,；，]/).map((tag) => tag.trim()))].filter(Boolean);
}

const TOO_MANY_TAGS = rule({
  zh: `最多 ${MAX_TAGS} 个标签，每个不超过 ${MAX_TAG_LENGTH} 个字符`,
  en: `At most ${MAX_TAGS} tags, of up to ${MAX_TAG_LENGTH} characters each`,
});

export const recordingForm = z.object({
  /** The theme. */
  originalFileName: requiredLine(200),
  /** The address that the upload gave. */
  recordSrc: requiredLine(4000),
  recordTag: line(1000)
    .refine((text) => {
      const tags = splitTags(text);
      return tags.length <= MAX_TAGS && tags.every((tag) => tag.length <= MAX_TAG_LENGTH);
    }, TOO_MANY_TAGS)
    .default(''),
  /** "1" is public. */
  ifOpen: z.literal(['0', '1', 0, 1]).default('1'),
  /** Now, when left out. */
  recordTime: dayOrTime.optional(),
  /** The notes, as plain text. */
  recordContent: line(50_000).default(''),
  /** Addresses with `|` between them. Without it, `attachs` counts. */
  extraFile: line(20_000).optional(),
  attachs: z
    .array(z.looseObject({ url: line(4000) }))
    .max(MAX_ATTACHMENTS)
    .optional(),
  /** These three repeat the upload's reply. The bundled server needs none of them. */
  fileName: z.unknown().optional(),
  mp3Storage: z.unknown().optional(),
  accStore: z.unknown().optional(),
});

export const recording = z.object({
  id,
  originalFileName: z.string(),
  fileName: z.string(),
  recordSrc: z.string(),
  mp3Storage: z.unknown().optional(),
  accStore: z.unknown().optional(),
  /** With `,` between them. */
  recordTag: z.string(),
  ifOpen: z.string(),
  recordTime: time,
  recordContent: z.string(),
  extraFile: z.string(),
  attachs: z.array(storedFile),
  createBy: id,
  userName: z.string(),
  /** The audio's length, where its format states one. */
  seconds: z.number().optional(),
  version: version.optional(),
});

export const uploadAudio = call('POST /recordFiles/recordFileUpLoad', {
  summary: 'Store the audio of a recording, once its content has been checked',
  access: signedIn,
  upload: 'recording',
  reply: z.object({
    mp3Storage: storedFile,
    uploadFileName: z.string(),
    /** The same file: the bundled server converts nothing. */
    accStore: z.unknown().optional(),
  }),
});

export const getRecordingLimits = call('GET /recordFiles/limits', {
  summary: 'How large a recording may be',
  access: signedIn,
  reply: z.object({ maxBytes: z.number() }),
  bundledOnly: true,
});

export const listRecordingTags = call('GET /recordFiles/getAllTageName', {
  summary: 'The tags of the recordings that the caller may hear, commonest first, joined by commas',
  access: signedIn,
  reply: z.string(),
});

export const listRecordings = call('POST /recordFiles/queryList', {
  summary: "A page of the public recordings and the caller's own, newest first",
  access: signedIn,
  request: z.object({
    ...paging,
    limit: paging.limit.unwrap().default(10),
    recordTag: line(100).optional(),
    createBy: id.optional(),
    keyword: line(100).optional(),
    /** For an existing server. The bundled one goes by the session. */
    loginName: line(64).optional(),
  }),
  reply: pageOf(recording),
});

export const getRecording = call('GET /recordFiles/{id}', {
  summary: 'One recording',
  access: policy('anyone if it is public, and else its creator'),
  request: z.object({ id }),
  reply: recording,
});

export const createRecording = call('POST /recordFiles/create', {
  summary: 'Add a recording',
  access: signedIn,
  request: recordingForm,
  reply: z.object({ id: id.optional() }),
});

export const updateRecording = call('POST /recordFiles/saveRecord', {
  summary: 'Change a recording',
  access: policy('its creator'),
  request: recordingForm.extend({ id, version: version.optional() }),
  reply: nothing,
});

export const deleteRecording = call('POST /recordFiles/delete/{id}', {
  summary: 'Delete a recording and its files for good',
  access: policy('its creator'),
  request: z.object({ id }),
  reply: nothing,
});
