import { open } from 'node:fs/promises';
import { extname } from 'node:path';
import { PICTURE_TYPES } from '@/lib/contract/storage';
import type { Upload } from '../http/read-upload';
import { badValue } from '../refusal';

/** How PNG, JPEG, GIF and BMP begin, and WebP, which browsers often save under one of their names. */
const SIGNATURE = /^(\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF....WEBP)/s;

export async function requirePicture({ name, path }: Upload): Promise<void> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(12)).finally(() => file.close());
  const extension = extname(name).slice(1).toLowerCase();
  if (PICTURE_TYPES.includes(extension) && SIGNATURE.test(buffer.toString('latin1'))) return;
  const types = PICTURE_TYPES.join('/');
  throw badValue('file', {
    zh: `文件格式不正确, 请上传${types}格式文件!`,
    en: `Wrong file format. Please upload ${types} files.`,
  });
}
