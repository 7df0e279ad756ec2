import { expect, test } from '@jest/globals';
import { listNotices } from '@/lib/contract/notices';
import { shapeFaults } from './shape-faults';

const NOTICE = { id: 1, title: 'a', type: '1', url: null, content: '', status: 1 };

test.each([
  [{ list: [NOTICE] }, []],
  [[NOTICE], []],
  [null, []],
  [{ list: [NOTICE, { id: 2 }] }, []],
  [{ rows: [NOTICE] }, ['data.list is missing']],
  ['none', ['data is a plain value, not an object']],
  [{ list: 'none' }, ['data.list is a plain value, not a list']],
  [
    { list: [{ ...NOTICE, title: undefined, url: [] }] },
    ['data.list[].title is missing', 'data.list[].url is a list, not a plain value'],
  ],
])('the faults of %j', (data, expected) => {
  expect(shapeFaults(listNotices.reply, data)).toEqual(expected);
});
