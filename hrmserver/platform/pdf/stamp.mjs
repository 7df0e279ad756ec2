import {
  BlendMode,
  clip,
  concatTransformationMatrix,
  endPath,
  popGraphicsState,
  pushGraphicsState,
  rectangle,
} from '@cantoo/pdf-lib';
import { fence } from './fence.mjs';
import { openPdf, viewOf } from './pages.mjs';

/** @type {import('./pdf').Tasks['stamp']} */
export async function stamp({ bytes, picture, marks, signature }) {
  const document = await openPdf(bytes);
  const image = await document.embedPng(picture);
  // The signature's field goes on the first page.
  for (const number of new Set([1, ...marks.map(({ page }) => page)]))
    fence(document.getPage(number - 1));
  for (const { page: number, left, top, width, height, from, to } of marks) {
    const page = document.getPage(number - 1);
    const view = viewOf(page);
    const y = view.height - top - height;
    page.pushOperators(
      pushGraphicsState(),
      concatTransformationMatrix(...view.matrix),
      rectangle(left + from * width, y, (to - from) * width, height),
      clip(),
      endPath(),
    );
    // As ink does, it leaves the text beneath it readable.
    page.drawImage(image, { x: left, y, width, height, blendMode: BlendMode.Multiply });
    page.pushOperators(popGraphicsState());
  }
  if (signature) return (await import('./sign.mjs')).saveSigned(document, signature);
  return document.save({ updateFieldAppearances: false, objectsPerTick: Infinity });
}
