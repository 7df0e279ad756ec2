import { open } from 'node:fs/promises';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import { badValue } from '@/hrmserver/platform/refusal';

const SIGNATURES = {
  jpg: /^\xff\xd8\xff/,
  png: /^\x89PNG/,
  webp: /^RIFF....WEBP/s,
  pdf: /^.{0,1000}%PDF-/s,
};

/** By its bytes, since phones and chat apps save pictures under any name. */
export async function extensionOf({ path }: Upload): Promise<string> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(1024)).finally(() => file.close());
  const start = buffer.toString('latin1');
  const found = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start));
  if (found) return found[0];
  throw badValue(
    'file',
    /^....ftyp(hei|mif1)/s.test(start)
      ? {
          zh: '这是 HEIC 照片，请先转存为 JPG，或直接拍照上传',
          en: 'This is a HEIC photo. Save it as JPG first, or take the photo from this page',
        }
      : {
          zh: '请上传 JPG、PNG、WebP 照片或 PDF 文件',
          en: 'Send a JPG, PNG or WebP photo, or a PDF',
        },
  );
}
