/** A seal's picture: as it is kept, as people are shown it, and as it is printed. */
import { createCipheriv, createHash } from 'node:crypto';
import type { Sharp } from 'sharp';
import { badValue } from '@/hrmserver/platform/refusal';

const MOST_PIXELS = 50_000_000;

/** Over 300 dots an inch for a seal of 45 mm. */
const KEPT_SIDE = 600;
const PREVIEW_SIDE = 140;

/** A scanned page is never pure white. What is this faint counts as paper. */
const PAPER = 48;

interface Pixels {
  data: Buffer;
  info: { width: number; height: number };
}

const library = async (): Promise<(typeof import('sharp'))['default']> =>
  (await import('sharp')).default;

const pixelsOf = (picture: Sharp): Promise<Pixels> =>
  picture.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });

async function pictureOf({ data, info: { width, height } }: Pixels): Promise<Sharp> {
  return (await library())(data, { raw: { width, height, channels: 4 } });
}

/** Turns white into transparency, and gives the box of the ink that is left. */
function clearPaper({ data, info }: Pixels): {
  left: number;
  top: number;
  width: number;
  height: number;
} {
  let [left, top, right, bottom] = [info.width, info.height, -1, -1];
  for (let at = 0; at < data.length; at += 4) {
    const ink = 255 - Math.min(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0);
    data[at + 3] = Math.max(0, Math.min(255, (ink - PAPER) * 3));
    if (ink < 2 * PAPER) continue;
    const [x, y] = [(at / 4) % info.width, Math.floor(at / 4 / info.width)];
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/** From a drawing or a scan: the ink alone, cut to its edges so that its size is the seal's. */
export async function cleanPicture(file: string | Buffer): Promise<Buffer> {
  const given = (await library())(file, { limitInputPixels: MOST_PIXELS, autoOrient: true });
  const fitted = (side: number): object => ({
    width: side,
    height: side,
    fit: 'inside',
    withoutEnlargement: true,
  });
  const pixels = await pixelsOf(
    given.resize(fitted(2 * KEPT_SIDE)).flatten({ background: '#fff' }),
  ).catch(() => undefined);
  if (!pixels)
    throw badValue('file', {
      zh: '无法读取这张图片，请用 PNG 或 JPG',
      en: 'That picture cannot be read; use a PNG or a JPEG',
    });
  const box = clearPaper(pixels);
  if (Math.min(box.width, box.height) < PREVIEW_SIDE)
    throw badValue('file', {
      zh: `没有找到清晰的印文：印章至少要有 ${PREVIEW_SIDE} 像素宽和高`,
      en: `No clear seal was found: it must be at least ${PREVIEW_SIDE} pixels each way`,
    });
  return (await pictureOf(pixels)).extract(box).resize(fitted(KEPT_SIDE)).png().toBuffer();
}

/** Too coarse to print, and with stripes in place of a third of it. */
export async function previewOf(png: Buffer): Promise<string> {
  const pixels = await pixelsOf(
    (await library())(png).resize(PREVIEW_SIDE, PREVIEW_SIDE, { fit: 'inside' }),
  );
  const { data, info } = pixels;
  for (let at = 0; at < data.length / 4; at++) {
    const isStripe = ((at % info.width) + Math.floor(at / info.width)) % 12 < 4;
    if (isStripe) data.set([128, 128, 128, 40], at * 4);
  }
  const small = await (await pictureOf(pixels)).png({ palette: true }).toBuffer();
  return `data:image/png;base64,${small.toString('base64')}`;
}

const GRAIN = 3;

/**
 * One use's own impression, with specks missing as under a real seal. A stamped file gives its
 * picture to whoever has it, so it must not be the clean one.
 */
export async function impressionOf(png: Buffer, secret: string): Promise<Buffer> {
  const pixels = await pixelsOf((await library())(png));
  const { data, info } = pixels;
  const key = createHash('sha256').update(secret).digest();
  const noise = createCipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(
    Buffer.alloc(data.length / 4),
  );
  for (let at = 0; at < data.length / 4; at++) {
    const [x, y] = [at % info.width, Math.floor(at / info.width)];
    const speck = noise[Math.floor(y / GRAIN) * info.width + Math.floor(x / GRAIN)] ?? 0;
    if (speck < 14 || data[at * 4 + 3] === 0) data.set([255, 255, 255, 0], at * 4);
  }
  return (await pictureOf(pixels)).png().toBuffer();
}
