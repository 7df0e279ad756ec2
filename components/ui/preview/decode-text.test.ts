import { expect, test } from '@jest/globals';
import iconv from 'iconv-lite';
import { decodeText } from './decode-text';

const text = '姓名,金额\r\n王堃,480.00';

test.each([
  ['utf8', false],
  ['utf8', true],
  ['utf16le', true],
  ['utf16be', true],
  ['gbk', false],
])('text saved as %s, with a mark: %s', (encoding, addBOM) => {
  expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});

test('UTF-8 that is cut in the middle of a character is still UTF-8', () => {
  expect(decodeText(Buffer.from('姓名').subarray(0, 5))).toBe('姓');
});
