import { Readable } from 'node:stream';
import { create as contentDisposition } from 'content-disposition';
import parseRange from 'range-parser';
import type { BlobStore } from './blob-store';
import type { StoredFile } from './tables';

/** What a browser shows without running anything. All else, SVG and HTML too, is only saved. */
const SHOWN_IN_PLACE = /^(image\/(png|jpeg|gif|webp|bmp|avif)|(audio|video)\/[\w.-]+)$/;

export async function fileResponse(
  blobs: BlobStore,
  file: StoredFile,
  request: { range?: string; download: boolean },
): Promise<Response> {
  const isShown = SHOWN_IN_PLACE.test(file.mediaType);
  const headers = new Headers({
    'Content-Type': isShown ? file.mediaType : 'application/octet-stream',
    'Content-Disposition': contentDisposition(file.name, {
      type: isShown && !request.download ? 'inline' : 'attachment',
    }),
    'Content-Security-Policy': "sandbox; default-src 'none'",
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'private, no-store',
    'Accept-Ranges': 'bytes',
  });

  const ranges = request.range ? parseRange(file.size, request.range, { combine: true }) : [];
  if (ranges === -1) {
    return new Response(null, {
      status: 416,
      headers: { 'Content-Range': `bytes */${file.size}` },
    });
  }
  // A malformed header, or one that asks for several parts, gets the whole file.
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  if (range) headers.set('Content-Range', `bytes ${range.start}-${range.end}/${file.size}`);
  headers.set('Content-Length', String(range ? range.end - range.start + 1 : file.size));

  const bytes = Readable.toWeb(await blobs.read(file.blob, range), {
    strategy: { highWaterMark: 4 },
  });
  return new Response(bytes as ReadableStream, { status: range ? 206 : 200, headers });
}
