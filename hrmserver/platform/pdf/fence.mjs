import { decodePDFRawStream, PDFArray, PDFName, PDFRawStream } from '@cantoo/pdf-lib';

/** @param {unknown} stream */
function textOf(stream) {
  if (!(stream instanceof PDFRawStream)) return '';
  try {
    return Buffer.from(decodePDFRawStream(stream).decode()).toString('latin1');
  } catch {
    // Readers, too, skip what they cannot unpack.
    return '';
  }
}

/**
 * How many more states some content restores than it has saved, at worst, and how many it leaves saved.
 * @param {string} content
 */
function balanceOf(content) {
  const token = /%[^\r\n]*|\(|\/?[^\0\s()<>[\]{}/%]+/g;
  const [inString, pictureEnd] = [/\\[^]|[()]/g, /\sEI(?=\s[\s -~]{10}|[\s -~]*$)/g];
  let [depth, lowest] = [0, 0];
  for (let found; (found = token.exec(content)?.[0]);) {
    if (found === 'q') depth++;
    else if (found === 'Q') lowest = Math.min(lowest, --depth);
    else if (found === 'ID') {
      pictureEnd.lastIndex = token.lastIndex;
      token.lastIndex = pictureEnd.test(content) ? pictureEnd.lastIndex : content.length;
    } else if (found === '(') {
      inString.lastIndex = token.lastIndex;
      let open = 1;
      for (let mark; open > 0 && (mark = inString.exec(content)?.[0]);)
        open += Number(mark === '(') - Number(mark === ')');
      token.lastIndex = open > 0 ? content.length : inString.lastIndex;
    }
  }
  return { lacking: -lowest, left: depth - lowest };
}

/**
 * Makes a page ready to be drawn on: whatever its content moves or clips is undone after it, and its
 * lists are its own, where it shared them with other pages.
 * @param {import('@cantoo/pdf-lib').PDFPage} page
 */
export function fence({ node }) {
  const { context } = node;
  const contents = node.Contents();
  const own = contents ? [node.get(PDFName.Contents)] : [];
  const streams = contents instanceof PDFArray ? contents.asArray() : own;
  const { lacking, left } = balanceOf(streams.map((one) => textOf(context.lookup(one))).join('\n'));
  const repeated = (/** @type {string} */ operator, /** @type {number} */ times) =>
    context.register(context.stream(`\n${operator}\n`.repeat(times + 1)));
  node.set(
    PDFName.Contents,
    context.obj([repeated('q', lacking), ...streams, repeated('Q', left)]),
  );
  node.set(PDFName.Annots, node.Annots()?.clone() ?? context.obj([]));
}
