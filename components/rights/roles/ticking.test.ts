import { expect, test } from '@jest/globals';
import { withTick, type Entry } from './ticking';

const entry = (id: string, parentId: string | null, type: Entry['type'], more = {}): Entry => ({
  ...{ id, parentId, type, label: id, forEveryone: false, grantable: true },
  ...more,
});
const [system, accounts, add, ...others] = [
  entry('system', null, 'directory'),
  entry('accounts', 'system', 'page'),
  entry('add', 'accounts', 'button'),
  entry('pay', 'system', 'page', { grantable: false }),
  entry('home', 'system', 'page', { forEveryone: true }),
] as const;
const all = [system, accounts, add, ...others];

test('a page gives no button, a button brings its page, and a directory all that may be given', () => {
  expect(withTick(all, [], accounts, true)).toEqual(['accounts']);
  expect(withTick(all, [], add, true)).toEqual(['add', 'accounts']);
  expect(withTick(all, [], system, true)).toEqual(['accounts', 'add']);
});

test('a page takes its buttons away with it, and a button leaves its page', () => {
  expect(withTick(all, ['accounts', 'add', 'pay'], accounts, false)).toEqual(['pay']);
  expect(withTick(all, ['accounts', 'add'], add, false)).toEqual(['accounts']);
});
