import * as z from 'zod';
import { call, nothing, policy, signedIn } from './call';
import { id, line, requiredLine } from './fields';

export const storedFile = z.object({
  id,
  name: z.string(),
  url: z.string(),
  size: z.number().optional(),
});

export const uploadFile = call('POST /storage', {
  summary: 'Store a file, which only its uploader can read until a record takes it',
  access: signedIn,
  upload: 'file',
  reply: storedFile,
});

export const PICTURE_TYPES = ['jpg', 'jpeg', 'png', 'gif', 'bmp'];

export const uploadPicture = call('POST /file/upload', {
  summary: 'Store a picture for the rich-text editor',
  access: signedIn,
  upload: 'picture',
  reply: storedFile,
});

const labelPart = z
  .union([line(100), z.number()])
  .transform(String)
  .optional();

export const labelUpload = call('POST /storage/editor', {
  summary: 'Say which text an upload was put into, which keeps it for another 30 days',
  access: policy('its uploader'),
  request: z.object({ storageId: id, uniqueId: labelPart, typeName: labelPart, type: labelPart }),
  reply: storedFile.extend({ uniqueId: labelPart, typeName: labelPart, type: labelPart }),
});

export const downloadFile = call('GET /storage/file/{key}/{name}', {
  summary: 'A stored file, with Range. Pictures, audio and video show in place unless `download`',
  access: policy('its uploader, or whoever may read the record that it belongs to'),
  request: z.object({ key: requiredLine(64), name: line(1000), download: line(8).optional() }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});
