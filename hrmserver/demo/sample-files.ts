import { crc32, deflateSync } from 'node:zlib';

/** One A4 page with a heading and lines. */
export const samplePdf = (heading: string, ...lines: string[]): Buffer =>
  samplePages([heading, ...lines]);

/** An A4 page for each heading and its lines, in a Chinese font that every PDF reader supplies. */
export function samplePages(...pages: string[][]): Buffer {
  const shown = (text: string): string =>
    `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
  const numberOf = (page: number): number => 6 + 2 * page;
  const pageObjects = pages.flatMap(([heading = '', ...lines], at) => {
    const body = lines.map((line) => `0 -26 Td ${shown(line)} Tj`).join('\n');
    const content = `BT /F 22 Tf 72 750 Td ${shown(heading)} Tj /F 12 Tf 0 -16 Td\n${body} ET`;
    return [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents ${numberOf(at) + 1} 0 R /Resources << /Font << /F 3 0 R >> >> >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ];
  });
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${pages.map((_, at) => `${numberOf(at)} 0 R`).join(' ')}] /Count ${pages.length} >>`,
    '<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [4 0 R] >>',
    '<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /W [1 95 560] /FontDescriptor 5 0 R /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >> >>',
    '<< /Type /FontDescriptor /FontName /STSong-Light /Flags 6 /FontBBox [0 -200 1000 900] /ItalicAngle 0 /Ascent 880 /Descent -120 /CapHeight 880 /StemV 90 >>',
    ...pageObjects,
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer << /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}`;
  return Buffer.from(`${file}${table}${trailer}\n%%EOF\n`);
}

const BAR = { width: 36, step: 56, color: [64, 128, 224] };
const CHART_HEIGHT = 120;

function pngChunk(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** A bar chart of these percentages, as a PNG. */
export function sampleChart(percentages: number[]): Buffer {
  const width = percentages.length * BAR.step;
  const rowBytes = 1 + width * 3;
  const pixels = Buffer.alloc(rowBytes * CHART_HEIGHT, 255);
  for (let y = 0; y < CHART_HEIGHT; y++) {
    // Each row begins with its filter, here none.
    pixels[y * rowBytes] = 0;
    for (let x = 0; x < width; x++) {
      const height = ((percentages[Math.floor(x / BAR.step)] ?? 0) * CHART_HEIGHT) / 100;
      const isBar = x % BAR.step < BAR.width && CHART_HEIGHT - y <= height;
      if (isBar) pixels.set(BAR.color, y * rowBytes + 1 + x * 3);
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(CHART_HEIGHT, 4);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    pngChunk('IHDR', header),
    pngChunk('IDAT', deflateSync(pixels)),
    pngChunk('IEND', Buffer.alloc(0)),
  ]);
}
