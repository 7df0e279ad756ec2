import { expect, test } from '@jest/globals';
import { destination } from './addresses';

test.each([
  ['/receive/hr?id=3', '/hrm/web/receive/hr?id=3'],
  ['/hrm/web/receive/hr?q=a#top', '/hrm/web/receive/hr?q=a#top'],
  ['/hrm/website', '/hrm/web/hrm/website'],
  ['/disk/合同', '/hrm/web/disk/%E5%90%88%E5%90%8C'],
])('%s is remembered as %s', (address, expected) => expect(destination(address)).toBe(expected));

test.each([
  'https://other.test/',
  '//other.test',
  '/\\other.test',
  '/\t/other.test',
  '/hrm/web/../../other',
  '/hrm/web/%2e%2e/other',
  '/hrmserver/common/download?delete=true',
  '/api/sso/start',
  '/hrm/web/login',
  '/hrm/web/',
  `/${'a'.repeat(4000)}`,
])('what is not a page of this app is not remembered (%#)', (address) =>
  expect(destination(address)).toBeUndefined(),
);
