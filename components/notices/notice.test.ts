import { expect, test } from '@jest/globals';
import { linkOf } from './notice';

test.each([
  [1, ' HTTPS://wiki.example/a ', 'HTTPS://wiki.example/a'],
  [1, 'javascript:alert(1)', undefined],
  [1, '//wiki.example', undefined],
  [1, '', undefined],
  [2, 'https://wiki.example/a', undefined],
])('type %i with "%s" links to %s', (type, url, href) => {
  expect(linkOf({ type, url })?.href).toBe(href);
});
