/** Writes text into PDFs, in a Chinese font of which only the characters used are embedded. */
import { readFileSync } from 'node:fs';
import * as fontkit from '@cantoo/fontkit';
import * as pdf from '@cantoo/pdf-lib';
import { layOut } from './lay-out.mjs';
import { Unusable } from './unusable.mjs';

/** @typedef {import('./lines.mjs').Item} Item */

const A4 = { width: 595.28, height: 841.89 };
const AREA = { left: 68, top: 68, width: A4.width - 136, height: A4.height - 144 };
const [BLACK, GREY, PEN] = ['#000000', '#646a73', '#0d1a99'];
const SAVING = { updateFieldAppearances: false, objectsPerTick: Infinity };

const FONT = readFileSync(new URL('./font/NotoSansSC-Regular.ttf', import.meta.url));
const face = /** @type {import('@cantoo/fontkit').Font} */ (fontkit.create(FONT));

/** @param {string} hex */
function colourOf(hex) {
  const part = (/** @type {number} */ at) => parseInt(hex.slice(at, at + 2), 16) / 255;
  return pdf.rgb(part(1), part(3), part(5));
}

/** @type {Set<string>} */
const missing = new Set();

/** @type {import('./lines.mjs').Measure} */
function measure(character) {
  const point = character.codePointAt(0) ?? 0;
  if (!face.hasGlyphForCodePoint(point)) missing.add(character);
  return (face.glyphForCodePoint(point)?.advanceWidth ?? 0) / face.unitsPerEm;
}

/** @param {string} text */
const widthOf = (text) => [...text].reduce((sum, character) => sum + measure(character), 0);

/** @param {pdf.PDFDocument} document */
function embedFont(document) {
  document.registerFontkit(fontkit);
  // One glyph for each character, as it was measured, and as a search of the text will find it.
  const features = { liga: false, locl: false, ccmp: false, kern: false };
  return document.embedFont(FONT, { subset: true, features });
}

/** @type {(page: pdf.PDFPage, font: pdf.PDFFont, items: Item[]) => void} */
function draw(page, font, items) {
  const key = page.node.newFontDictionary(font.name, font.ref);
  for (const { left, top, width, height, text, style, place, fill } of items) {
    const y = page.getHeight() - top - height;
    /** @type {(colour: string, above: number, thickness: number) => void} */
    const bar = (colour, above, thickness) =>
      page.pushOperators(
        pdf.setFillingColor(colourOf(colour)),
        pdf.rectangle(left, y + above, width, thickness),
        pdf.fill(),
      );
    if (fill) bar(fill, 0, height);
    if (place && place !== 'seal') bar(GREY, 2, 0.5);
    if (!text || !style) continue;
    const { size, colour = BLACK } = style;
    if (style.fill) bar(style.fill, -0.25 * size, 1.25 * size);
    if (style.isUnderlined) bar(colour, -0.2 * size, 0.5);
    if (style.isStruck) bar(colour, 0.35 * size, 0.5);
    const { Fill, FillAndOutline } = pdf.TextRenderingMode;
    page.pushOperators(
      pdf.setFillingColor(colourOf(colour)),
      pdf.setStrokingColor(colourOf(colour)),
      pdf.setLineWidth(size / 32),
      pdf.beginText(),
      pdf.setFontAndSize(key, size),
      pdf.setTextRenderingMode(style.isBold ? FillAndOutline : Fill),
      pdf.setTextMatrix(1, 0, style.isItalic ? 0.2 : 0, 1, left, y),
      pdf.showText(font.encodeText(text)),
      pdf.endText(),
    );
  }
}

/** @type {(text: string) => Item} */
function footerOf(text) {
  const [size, width] = [8.5, widthOf(text) * 8.5];
  const box = { left: (A4.width - width) / 2, top: A4.height - 46, width, height: size };
  return { ...box, text, style: { size, colour: GREY } };
}

/** @type {import('./pdf').Tasks['compose']} */
export async function compose({ blocks, title, footer, time, mostPages, after, locale }) {
  const laid = layOut(blocks, AREA, measure);
  if (laid.length > mostPages) throw new Unusable('wordy');
  const manner = { updateMetadata: false };
  const document = await (after
    ? pdf.PDFDocument.load(after, manner)
    : pdf.PDFDocument.create(manner));
  if (!after) {
    document.setTitle(title);
    document.setCreationDate(time);
  }
  const font = await embedFont(document);
  const earlier = document.getPageCount();
  for (const [at, items] of laid.entries()) {
    const page =
      locale === 'en'
        ? `Page ${at + 1} of ${laid.length}`
        : `第 ${at + 1} 页，共 ${laid.length} 页`;
    const number = footerOf(`${footer}\u3000${page}`.trim());
    draw(document.addPage([A4.width, A4.height]), font, [...items, number]);
  }
  return {
    bytes: await document.save(SAVING),
    pages: document.getPages().map((page) => page.getSize()),
    places: laid.flatMap((items, at) =>
      items.flatMap(({ place: name, left, top, width, height }) =>
        name ? { name, page: earlier + at + 1, left, top, width, height } : [],
      ),
    ),
    missing: [...missing],
  };
}

/** @type {(page: pdf.PDFPage, box: import('./lines.mjs').Box, strokes: import('./pdf').Stroke[]) => void} */
function drawStrokes(page, { left, top, width, height }, strokes) {
  const [xs, ys] = [strokes.flat().map(([x]) => x), strokes.flat().map(([, y]) => y)];
  const [x0, y0] = [Math.min(...xs), Math.min(...ys)];
  const [across, down] = [Math.max(...xs) - x0, Math.max(...ys) - y0];
  const scale = Math.min((width - 4) / (across || 1), (height - 6) / (down || 1));
  const start = left + (width - across * scale) / 2;
  const ceiling = page.getHeight() - top - (height - 4 - down * scale);
  page.pushOperators(
    pdf.setStrokingColor(colourOf(PEN)),
    pdf.setLineWidth(1.2),
    pdf.setLineCap(pdf.LineCapStyle.Round),
    pdf.setLineJoin(pdf.LineJoinStyle.Round),
  );
  for (const stroke of strokes) {
    // The first point comes twice, so that a dot shows too.
    const path = [...stroke.slice(0, 1), ...stroke].map(([x, y], at) =>
      (at === 0 ? pdf.moveTo : pdf.lineTo)(start + (x - x0) * scale, ceiling - (y - y0) * scale),
    );
    page.pushOperators(...path, pdf.stroke());
  }
}

/** @type {import('./pdf').Tasks['inscribe']} */
export async function inscribe({ bytes, entries }) {
  const document = await pdf.PDFDocument.load(bytes, { updateMetadata: false });
  const font = await embedFont(document);
  for (const { place, written } of entries) {
    const page = document.getPage(place.page - 1);
    if (typeof written !== 'string') {
      drawStrokes(page, place, written);
      continue;
    }
    const size = Math.min(place.name === 'signature' ? 20 : 10.5, place.width / widthOf(written));
    const width = widthOf(written) * size;
    const [left, top] = [
      place.left + (place.width - width) / 2,
      place.top + place.height - 6 - size,
    ];
    draw(page, font, [
      { left, top, width, height: size, text: written, style: { size, colour: PEN } },
    ]);
  }
  return document.save(SAVING);
}
