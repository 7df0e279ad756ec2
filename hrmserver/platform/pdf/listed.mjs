/**
 * Readers show the objects that a file's cross-reference tables list. The library takes the last of
 * each number that it comes across, listed or not, and so could stamp pages that no approver saw.
 */
import {
  decodePDFRawStream,
  PDFArray,
  PDFCatalog,
  PDFDict,
  PDFInvalidObject,
  PDFName,
  PDFNumber,
  PDFObjectParser,
  PDFObjectStreamParser,
  PDFRawStream,
  PDFRef,
} from '@cantoo/pdf-lib';

/** @typedef {import('@cantoo/pdf-lib').PDFContext} PDFContext */
/** @typedef {import('@cantoo/pdf-lib').PDFObject} PDFObject */
/** @typedef {{ number: number, offset?: number, inStream?: number }} Entry With neither, it is free. */
/** @typedef {{ trailer: PDFDict, entries: Entry[] }} Table */

/** @type {(dict: PDFDict | undefined, key: string) => number | undefined} */
const numberIn = (dict, key) => dict?.lookupMaybe(PDFName.of(key), PDFNumber)?.asNumber();

/** @type {(dict: PDFDict, key: string) => number[] | undefined} */
const numbersIn = (dict, key) => dict.lookupMaybe(PDFName.of(key), PDFArray)?.asArray().map(Number);

/** @type {(file: Buffer, offset: number, context: PDFContext) => { ref: PDFRef, object: PDFObject } | undefined} */
function objectAt(file, offset, context) {
  const head = /^\s*(\d+)\s+(\d+)\s*obj/.exec(file.toString('latin1', offset, offset + 64));
  if (!head) return undefined;
  const parser = PDFObjectParser.forBytes(file.subarray(offset + head[0].length), context);
  const ref = PDFRef.of(Number(head[1]), Number(head[2]));
  try {
    return { ref, object: parser.parseObject(ref) };
  } catch {
    return undefined;
  }
}

/** PNG's filters, by number. @type {((left: number, up: number, corner: number) => number)[]} */
const PREDICTORS = [
  () => 0,
  (left) => left,
  (_, up) => up,
  (left, up) => (left + up) >> 1,
  (left, up, corner) => {
    const miss = (/** @type {number} */ value) => Math.abs(left + up - corner - value);
    return [left, up, corner].reduce((best, one) => (miss(one) < miss(best) ? one : best));
  },
];

/** @type {(stream: PDFRawStream, width: number) => Uint8Array[]} */
function rowsOf(stream, width) {
  const bytes = decodePDFRawStream(stream).decode();
  const given = stream.dict.lookup(PDFName.of('DecodeParms'));
  const manner = given instanceof PDFArray ? given.lookup(0) : given;
  const lead = manner instanceof PDFDict && (numberIn(manner, 'Predictor') ?? 1) >= 10 ? 1 : 0;
  /** @type {Uint8Array[]} */
  const rows = [];
  for (let start = lead; start + width <= bytes.length; start += lead + width) {
    const [row, up] = [bytes.slice(start, start + width), rows.at(-1)];
    const predict = PREDICTORS[lead && (bytes[start - 1] ?? 0)];
    if (!predict) throw new Error('A table has an unknown filter');
    row.forEach((byte, at) => {
      row[at] = byte + predict(row[at - 1] ?? 0, up?.[at] ?? 0, up?.[at - 1] ?? 0);
    });
    rows.push(row);
  }
  return rows;
}

/** @type {(stream: PDFRawStream) => Table} */
function packedTable(stream) {
  const trailer = stream.dict;
  const [one = 0, two = 0, three = 0] = numbersIn(trailer, 'W') ?? [];
  if (!(two > 0)) throw new Error('A table has no offsets');
  const runs = numbersIn(trailer, 'Index') ?? [0, numberIn(trailer, 'Size') ?? 0];
  const rows = rowsOf(stream, one + two + three);
  const valueOf = (/** @type {Uint8Array} */ part) =>
    part.reduce((sum, byte) => sum * 256 + byte, 0);
  /** @type {Entry[]} */
  const entries = [];
  for (let run = 0; run < runs.length; run += 2)
    rows.slice(entries.length, entries.length + (runs[run + 1] ?? 0)).forEach((row, at) => {
      const [kind, where] = [
        one ? valueOf(row.subarray(0, one)) : 1,
        valueOf(row.subarray(one, one + two)),
      ];
      const number = (runs[run] ?? 0) + at;
      entries.push({
        number,
        offset: kind === 1 ? where : undefined,
        inStream: kind === 2 ? where : undefined,
      });
    });
  return { trailer, entries };
}

/** @type {(file: Buffer, offset: number, context: PDFContext) => Table} */
function tableAt(file, offset, context) {
  const packed = objectAt(file, offset, context)?.object;
  if (packed instanceof PDFRawStream) return packedTable(packed);
  const end = file.indexOf('trailer', offset);
  const text = file.toString('latin1', offset, end);
  const trailer = PDFObjectParser.forBytes(
    file.subarray(end + 'trailer'.length),
    context,
  ).parseObject();
  if (!/^\s*xref/.test(text) || !(trailer instanceof PDFDict)) throw new Error('No table is there');
  /** @type {Entry[]} */
  const entries = [];
  let number = 0;
  for (const [, first, second, use] of text.matchAll(/(\d+)\s+(\d+)\s*([nf]?)/g)) {
    // Some scanners number a table from 1, though it starts with the entry for 0.
    if (entries.length === 0 && number === 1 && use === 'f' && second === '65535') number = 0;
    if (use) entries.push({ number: number++, offset: use === 'n' ? Number(first) : undefined });
    else number = Number(first);
  }
  return { trailer, entries };
}

/** The newest first. @type {(file: Buffer, context: PDFContext) => Table[]} */
function tablesOf(file, context) {
  const last = file.lastIndexOf('startxref') + 'startxref'.length;
  const offsets = new Set([parseInt(file.toString('latin1', last, last + 64))]);
  const tables = [];
  for (const offset of offsets) {
    const table = tableAt(file, offset, context);
    tables.push(table);
    for (const key of ['XRefStm', 'Prev']) offsets.add(numberIn(table.trailer, key) || offset);
  }
  return tables;
}

/** @type {(context: PDFContext, objects: Map<PDFRef, PDFObject>) => void} */
function replaceObjects(context, objects) {
  for (const [ref] of context.enumerateIndirectObjects()) context.delete(ref);
  for (const [ref, object] of objects) context.assign(ref, object);
}

/**
 * Leaves the document with the listed objects alone. It throws if the tables are wrong.
 * @param {import('@cantoo/pdf-lib').PDFDocument} document
 * @param {Buffer} file
 */
export async function keepListed(document, file) {
  const { context } = document;
  // With something before the header, offsets count from the header or else from the file's start.
  let body = file.subarray(file.indexOf('%PDF-'));
  /** @type {Table[]} */
  let tables;
  try {
    tables = tablesOf(body, context);
  } catch {
    [body, tables] = [file, tablesOf(file, context)];
  }
  const entries = new Map(
    tables.toReversed().flatMap((table) => table.entries.map((entry) => [entry.number, entry])),
  );
  // Word calls free, for old readers, what its packed table lists.
  for (const { trailer } of tables) {
    const offset = numberIn(trailer, 'XRefStm');
    for (const entry of offset ? tableAt(body, offset, context).entries : []) {
      const known = entries.get(entry.number);
      if (!known?.offset && !known?.inStream && entry.inStream) entries.set(entry.number, entry);
    }
  }

  /** @type {Map<PDFRef, PDFObject>} */
  const objects = new Map();
  for (const { number, offset } of entries.values()) {
    if (!offset) continue;
    const found = objectAt(body, offset, context);
    if (found?.ref.objectNumber === number) objects.set(found.ref, found.object);
    else {
      const scanned = context.lookup(PDFRef.of(number));
      if (scanned && !(scanned instanceof PDFInvalidObject))
        throw new Error(`Object ${number} is not where it is listed`);
    }
  }
  /** @type {Map<number, PDFRef[]>} */
  const packed = new Map();
  for (const { number, inStream } of entries.values()) {
    if (!inStream) continue;
    if (!packed.has(inStream)) packed.set(inStream, []);
    packed.get(inStream)?.push(PDFRef.of(number));
  }
  for (const [holder, refs] of packed) {
    const stream = objects.get(PDFRef.of(holder));
    if (!(stream instanceof PDFRawStream)) throw new Error(`Object ${holder} is missing`);
    for (const ref of refs) context.delete(ref);
    await PDFObjectStreamParser.forStream(stream).parseIntoContext();
    for (const ref of refs) {
      const object = context.lookup(ref);
      if (object) objects.set(ref, object);
    }
  }
  for (const [ref, object] of objects) {
    const type = object instanceof PDFRawStream && String(object.dict.get(PDFName.Type));
    if (type === '/ObjStm' || type === '/XRef') objects.delete(ref);
  }
  replaceObjects(context, objects);
  context.trailerInfo.Root = tables
    .map(({ trailer }) => trailer.get(PDFName.of('Root')))
    .find(Boolean);
  const catalog = context.lookup(context.trailerInfo.Root);
  if (!(catalog instanceof PDFCatalog)) throw new Error('There is no catalogue');
  Object.assign(document, { catalog });
}
