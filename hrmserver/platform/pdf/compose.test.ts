import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { needs } from '@/testing/needs';
import { textOf } from '@/testing/poppler';
import { blocksOf } from './blocks';
import { layOut } from './lay-out.mjs';
import { workOnPdf } from './pdf';

const AREA = { left: 0, top: 0, width: 300, height: 400 };
const compose = (html: string, mostPages = 100) =>
  workOnPdf('html', 'compose', {
    blocks: blocksOf(html),
    title: '样张',
    footer: 'HT-1',
    time: new Date(0),
    mostPages,
  });

test('every character is laid out once and within the page, in paragraphs, lists and tables', () => {
  const text = fc.string({ unit: fc.constantFrom(...'合同ab1，（ '), maxLength: 400, size: 'max' });
  const cell = fc.tuple(text, fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 3 }));
  const row = fc
    .array(cell, { minLength: 1, maxLength: 2 })
    .map(
      (cells) =>
        `<tr>${cells.map(([words, across, down]) => `<td colspan=${across} rowspan=${down}>${words}</td>`).join('')}</tr>`,
    );
  const block = fc.oneof(
    text.map((words) => `<p>${words}</p>`),
    text.map((words) => `<h2>${words}</h2>`),
    text.map((words) => `<ul><li><p>${words}</p></li></ul>`),
    fc.array(row, { maxLength: 3 }).map((rows) => `<table>${rows.join('')}</table>`),
  );
  const letters = (words: string) => [...words.replace(/<[^>]*>|[ ·]/g, '')].sort().join('');
  fc.assert(
    fc.property(fc.array(block, { maxLength: 5 }), (blocks) => {
      const written = layOut(blocksOf(blocks.join('')), AREA, (one) => (one === ' ' ? 0 : 0.5))
        .flat()
        .filter((item) => item.text);
      expect(letters(written.map((item) => item.text).join(''))).toBe(letters(blocks.join('')));
      expect(written.filter(({ left, width, top }) => !(left + width < 301 && top < 400))).toEqual(
        [],
      );
    }),
    { seed: 9, numRuns: 150 },
  );
});

test('a line neither begins with closing punctuation nor breaks a word that fits', () => {
  const [page] = layOut(blocksOf('<p>一二三四。五 word</p>'), { ...AREA, width: 42 }, () => 1);
  expect(page!.map(({ text }) => text)).toEqual(['一二三', '四。五 ', 'word']);
});

needs('poppler')('a composed PDF', () => {
  test('has rare names as text, only the glyphs that it uses, and a number on each page', async () => {
    const rows = Array.from(
      { length: 60 },
      (_, at) => `<tr><td>第${at}行</td><td>office 张喆 堃</td></tr>`,
    );
    const { bytes, pages, missing } = await compose(
      `<h1>合同</h1><table>${rows.join('')}</table><script>secret</script>`,
    );
    const text = textOf(bytes).replace(/\s/g, '');
    expect(text.match(/office张喆堃/g)).toHaveLength(60);
    expect(text).not.toContain('secret');
    expect(text.match(/HT-1第\d页，共3页/g)).toHaveLength(pages.length);
    expect(String(execFileSync('pdffonts', ['-'], { input: bytes }))).toMatch(/NotoSansSC.* yes /);
    expect([missing, bytes.length < 60_000]).toEqual([[], true]);
  });

  test('is refused past its limit of pages', async () => {
    await expect(compose('<p>一</p>'.repeat(100), 2)).rejects.toThrow('pages at most');
  });
});
