import * as z from 'zod';
import { anyone, call, nothing, policy, signedIn } from './call';
import { id, line, pageOf, paging, requiredLine, time } from './fields';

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

export const listUploads = call('GET /storage/listPage', {
  summary: "The caller's own uploads that still wait for a record, newest first",
  access: signedIn,
  request: z.object({ name: line(255).optional(), uniqueId: labelPart, ...paging }),
  reply: pageOf(storedFile.extend({ type: z.string(), createDate: time })),
});

export const getSignedAddress = call('GET /storage/getStorageEncryptUrl/{id}', {
  summary: "An address that gives a file to anyone for 10 minutes. It takes the file's id or key",
  access: policy('whoever may read the file'),
  request: z.object({ id: requiredLine(64) }),
  reply: z.string(),
});

export const downloadSigned = call('GET /open/storage/{grant}/{name}', {
  summary: 'The file behind a signed address, with Range',
  access: anyone,
  request: z.object({ grant: requiredLine(200), name: line(1000), download: line(8).optional() }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const downloadByName = call('GET /common/download', {
  summary: "A file by its key or address, or one of the caller's own uploads by its name",
  access: policy('whoever may read the file'),
  request: z.object({
    fileName: requiredLine(4000),
    /** Acts only on the caller's own upload that no record has. */
    delete: z.enum(['true', 'false']).default('false'),
  }),
  reply: nothing,
  format: 'file',
});

export const downloadResource = call('GET /common/download/resource', {
  summary: 'A stored file by its address',
  access: policy('whoever may read the file'),
  request: z.object({ resource: requiredLine(4000) }),
  reply: nothing,
  format: 'file',
});
