import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { maskStream, maskText } from './token-mask';

const TOKEN = 'abab/token==';

test.each([TOKEN, 'abab%2Ftoken%3D%3D', 'abab\\/token==', 'abab/token\\u003d\\u003d'])(
  'the spelling %s is masked',
  (spelling) =>
    expect(maskText(`<${spelling}>`, { token: TOKEN })).toBe(`<${'*'.repeat(spelling.length)}>`),
);

test('a stream is masked like a whole text, wherever it is cut', async () => {
  const texts = fc.array(fc.constantFrom(TOKEN, 'ab', 'abab/', '=', '字'), { maxLength: 10 });
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 1, max: 20 }), async (parts, size) => {
      const bytes = Buffer.from(parts.join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
        bytes.subarray(index * size, (index + 1) * size),
      );
      const masked = [];
      for await (const chunk of maskStream(chunks, { token: TOKEN }))
        masked.push(Buffer.from(chunk));
      expect(String(Buffer.concat(masked))).toBe(maskText(parts.join(''), { token: TOKEN }));
    }),
    { seed: 1, numRuns: 500 },
  );
});
