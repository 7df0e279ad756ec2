import { expect, test } from '@jest/globals';
import { hasOurOrigin } from './origin';
import { configurePortal } from './testing/portal';

test.each([
  ['http://127.0.0.1:3000', 'http://localhost:3000', 'localhost:3000', true],
  ['https://hr.corp.test', 'https://hr.corp.test', '127.0.0.1:3000', true],
  ['https://hr.corp.test', 'http://hr.corp.test', 'hr.corp.test', false],
  ['https://hr.corp.test', 'https://wiki.corp.test', 'hr.corp.test', false],
])('published at %s, the origin %s with Host %s is ours: %s', (publicUrl, origin, host, isOurs) => {
  configurePortal({ publicUrl });
  expect(hasOurOrigin(new Headers({ origin, host }))).toBe(isOurs);
});
