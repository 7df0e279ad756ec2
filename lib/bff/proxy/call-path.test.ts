import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { callTarget, parseCallPath } from './call-path';

test('only the two prefixes, whole, mark a call', () => {
  expect(callTarget('/hrmserver/a?b')).toBe('/a?b');
  expect(callTarget('/hrm/web/hrmserver/a')).toBe('/a');
  expect(callTarget('/hrmservers/a')).toBeUndefined();
});

test.each(['/storage/file/k/%E7%AE%80%E5%8E%86%20100%25.pdf', '/storage/file/k/a..b;1.txt'])(
  'the file name in %s is left alone',
  (path) => expect(parseCallPath(path)?.path).toBe(path),
);

test('no path that is accepted leaves the prefix, however often it is decoded', () => {
  const pieces = ['/', '/', '.', '..', '%2e', '%252E', '%2f', '%5c', '\\', ';', '%00', ' ', 'a'];
  const paths = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((p) => p.join(''));
  fc.assert(
    fc.property(paths, (written) => {
      let path = parseCallPath(`/${written}`)?.path;
      for (let round = 0; path !== undefined && round < 3; round++) {
        const resolved = new URL(`http://server/hrmserver${path.replace(/;[^/]*/g, '')}`);
        expect(resolved.pathname).toMatch(/^\/hrmserver\//);
        path = decodeURIComponent(path);
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
