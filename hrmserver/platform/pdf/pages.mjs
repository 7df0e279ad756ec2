import { ParseSpeeds, PDFDict, PDFDocument, PDFName, PDFNumber, PDFStream } from '@cantoo/pdf-lib';
import { keepListed } from './listed.mjs';
import { Unusable } from './unusable.mjs';

/** @typedef {import('@cantoo/pdf-lib').PDFPage} PDFPage */

/** Readers look this far into a file for a PDF's first line. */
const MARGIN = 1024;

/** @param {Uint8Array} bytes */
export async function openPdf(bytes) {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!file.subarray(0, MARGIN).includes('%PDF-')) throw new Unusable('notPdf');
  // The library would mend a file that was cut short, by leaving out whatever is missing.
  const end = file.lastIndexOf('%%EOF');
  if (end < 0 || file.includes(' obj', end)) throw new Unusable('broken');
  const manner = { ignoreEncryption: true, updateMetadata: false, parseSpeed: ParseSpeeds.Fastest };
  const document = await PDFDocument.load(bytes, manner).catch(() => undefined);
  if (document ? document.isEncrypted : /\/Encrypt\s/.test(file.toString('latin1')))
    throw new Unusable('encrypted');
  if (!document) throw new Unusable('broken');
  await keepListed(document, file).catch(() => {
    throw new Unusable('broken');
  });
  return document;
}

/**
 * A page as readers show it, with the matrix from that view's bottom left to the page's own space.
 * @param {PDFPage} page
 */
export function viewOf(page) {
  const boxes = [page.getMediaBox(), page.getCropBox()].map(({ x, y, width, height }) => ({
    xs: [x, x + width],
    ys: [y, y + height],
  }));
  const left = Math.max(...boxes.map(({ xs }) => Math.min(...xs)));
  const right = Math.min(...boxes.map(({ xs }) => Math.max(...xs)));
  const bottom = Math.max(...boxes.map(({ ys }) => Math.min(...ys)));
  const top = Math.min(...boxes.map(({ ys }) => Math.max(...ys)));
  const unit = page.node.lookupMaybe(PDFName.of('UserUnit'), PDFNumber)?.asNumber() ?? 1;
  const [across, down, k] = [(right - left) * unit, (top - bottom) * unit, 1 / unit];
  if (!(across > 0 && down > 0)) throw new Unusable('broken');

  const turn = ((page.getRotation().angle % 360) + 360) % 360;
  /** @type {Record<number, [number, number, number, number, number, number]>} */
  const turned = {
    90: [0, k, -k, 0, right, bottom],
    180: [-k, 0, 0, -k, right, top],
    270: [0, -k, k, 0, left, top],
  };
  const isSideways = turn === 90 || turn === 270;
  return {
    width: isSideways ? down : across,
    height: isSideways ? across : down,
    matrix: turned[turn] ?? /** @type {const} */ ([k, 0, 0, k, left, bottom]),
  };
}

/**
 * Its content may be one stream, several or none, but not something that the file lacks.
 * @param {PDFPage} page
 */
function requireContent({ node }) {
  const contents = node.get(PDFName.of('Contents'));
  const found = node.Contents();
  const streams = found && !(found instanceof PDFStream) ? found.asArray() : [contents];
  if (contents && !streams.every((one) => node.context.lookup(one) instanceof PDFStream))
    throw new Unusable('broken');
}

/** @type {import('./pdf').Tasks['inspect']} */
export async function inspect({ bytes, mostPages }) {
  const document = await openPdf(bytes);
  try {
    const pages = document.getPages();
    if (pages.length > mostPages) throw new Unusable('long');
    if (pages.length === 0 || new Set(pages).size !== document.catalog.Pages().Count().asNumber())
      throw new Unusable('broken');
    pages.forEach(requireContent);
    // What drawing on a page would trip over is found now, and not after the approval.
    for (const { node } of pages) node.normalize();
    document.catalog.getAcroForm();
    const isSigned = document.context
      .enumerateIndirectObjects()
      .some(([, object]) => object instanceof PDFDict && object.has(PDFName.of('ByteRange')));
    return { pages: pages.map(viewOf).map(({ width, height }) => ({ width, height })), isSigned };
  } catch (error) {
    throw error instanceof Unusable ? error : new Unusable('broken');
  }
}
