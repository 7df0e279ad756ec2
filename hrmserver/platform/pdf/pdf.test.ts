import { deflateSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import sharp from 'sharp';
import { marksOf, sizeOfSeal } from '@/lib/common/page-marks';
import { needs } from '@/testing/needs';
import { certificateFor, inkOn, signaturesOf, textOf } from '@/testing/poppler';
import { workOnPdf } from './pdf';

const stream = (text: string) => `<</Length ${text.length}>>\nstream\n${text}\nendstream`;
const saying = (words: string) => stream(`BT /F 12 Tf 20 20 Td (${words}) Tj ET`);
const page = (contents: number) => `<</Type/Page/Parent 2 0 R/Contents ${contents} 0 R>>`;

/** Objects are numbered from 3, the pages first. `unlisted` is left out of the table. */
function pdfOf(pages: string[], others: string[], unlisted = '') {
  const kids = pages.map((_, at) => `${at + 3} 0 R`).join(' ');
  const font = '/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>';
  const tree = `<</Type/Pages/Kids[${kids}]/Count ${pages.length}/MediaBox[0 0 288 288]${font}>>`;
  const objects = ['<</Type/Catalog/Pages 2 0 R>>', tree, ...pages, ...others];
  let [body, table] = ['%PDF-1.4\n', `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  objects.forEach((object, at) => {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  body += unlisted;
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + table + trailer);
}

needs('poppler')('stamping', () => {
  test('the pages that readers show are stamped, each in its place, whatever they share or leave open', async () => {
    const bytes = pdfOf(
      [page(7), page(8), page(9), page(9)],
      [
        stream('.5 0 0 .5 0 0 cm q q BT /F 9 Tf (Q \\) (Q) Q) Tj ET % Q'),
        stream('Q .5 0 0 .5 0 0 cm'),
        '[10 0 R]',
        saying('Pay 100'),
      ],
      `10 0 obj\n${saying('Pay 999')}\nendobj\n`,
    );
    const { pages } = await workOnPdf('url', 'inspect', { bytes, mostPages: 4 });
    const spots = [1, 2, 3].map((number) => ({ page: number, x: 1, y: 0 }));
    const red = sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } });
    const certificate = { bytes: certificateFor('示例', '口令'), password: '口令' };
    const pdf = await workOnPdf('id', 'stamp', {
      bytes,
      picture: await red.png().toBuffer(),
      marks: marksOf(pages, sizeOfSeal({ widthMm: 40, heightMm: 40 }), { spots }),
      signature: { certificate, reason: '合同', time: new Date() },
    });
    expect(textOf(bytes)).toContain('Pay 100');
    expect(textOf(pdf)).toBe(textOf(bytes));
    const corner = { left: expect.closeTo(61.6, 0), bottom: expect.closeTo(40, 0) };
    expect([1, 2, 3, 4].map((number) => inkOn(pdf, number))).toMatchObject([
      corner,
      corner,
      corner,
      undefined,
    ]);
    expect(signaturesOf(pdf)).toContain('Signature is Valid');
  });

  test('an update is read through a packed table, as Acrobat writes one', async () => {
    const first = String(pdfOf([page(4)], [saying('Hello')]));
    const turned = `3 0 obj\n${page(4).replace('>>', '/MediaBox[0 0 200 300]/Rotate 90>>')}\nendobj\n`;
    const offsets = [first.length, first.length + turned.length];
    const [one, two] = offsets.map((offset) => [1, offset >> 8, offset & 255]);
    const rows = deflateSync(
      Buffer.from([2, ...one!, 2, ...two!.map((byte, at) => byte - one![at]!)]),
    );
    const table = `/Type/XRef/W[1 2 0]/Index[3 1 5 1]/Size 6/Root 1 0 R/Prev ${first.indexOf('xref')}/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 3>>`;
    const update = `${turned}5 0 obj\n${stream(rows.toString('latin1')).replace('<<', `<<${table}`)}\nendobj\nstartxref\n${offsets[1]}\n%%EOF\n`;
    const bytes = Buffer.from(first + update, 'latin1');
    expect(textOf(bytes)).toContain('Hello');
    const { pages } = await workOnPdf('url', 'inspect', { bytes, mostPages: 1 });
    expect(pages).toEqual([{ width: 300, height: 200 }]);
  });

  test('a file that could not be stamped is refused before anyone approves it', async () => {
    const bytes = pdfOf([page(4).replace('/Contents', '/Annots 7/Contents')], [saying('Hello')]);
    await expect(workOnPdf('url', 'inspect', { bytes, mostPages: 1 })).rejects.toThrow('damaged');
  });
});
