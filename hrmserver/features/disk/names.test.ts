import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { cleanName, named, numbered } from './names';

test('names sort by pinyin, and numbers by their value', () => {
  const sorted = ['Agenda', '报告2.pdf', '报告10.pdf', 'budget', '合同', '周报'];
  const byKey = (a: string, b: string) => (named(a).sortKey < named(b).sortKey ? -1 : 1);
  expect(sorted.toReversed().sort(byKey)).toEqual(sorted);
});

test('a number goes before the extension, which a folder does not have', () => {
  expect(numbered('报告.v2.pdf', false, 2)).toBe('报告.v2 (2).pdf');
  expect(numbered('2026.03', true, 3)).toBe('2026.03 (3)');
  expect(numbered('.gitignore', false, 2)).toBe('.gitignore (2)');
});

test('any name becomes one segment of a path, and its numbered copies differ and fit', () => {
  const unit = fc.constantFrom(...'./\\ a长😀\u202e\n\u0301');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 400, size: 'max' }), fc.boolean(), (raw, isFolder) => {
      const names = [1, 2, 3, 10].map((number) => numbered(cleanName(raw), isFolder, number));
      expect(new Set(names).size).toBe(4);
      for (const name of names) {
        expect(name).not.toMatch(/[/\\\n]|^\.*$/);
        expect([...name].length).toBeLessThanOrEqual(255);
      }
    }),
    { seed: 6 },
  );
});
