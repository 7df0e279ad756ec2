import { expect, test } from '@jest/globals';
import { arrange, pinnedEntries, UNARRANGED } from '@/components/shell/arrangement';
import { reordered, toggled } from './changes';

const entry = (path: string, title = path, children: any[] = []): any => ({
  kind: children.length ? 'directory' : 'screen',
  path,
  address: path,
  title,
  children,
  hidden: false,
});
const menu = [
  entry('/index'),
  entry('/hr', '人事', [entry('/hr/in', '收件箱'), entry('/hr/out')]),
  entry('/jobs', '招聘', [entry('/jobs/in', '收件箱')]),
];
const listed = (entries: any[]): string[] =>
  entries.flatMap(({ hidden, path, children }) => (hidden ? [] : [path, ...listed(children)]));

test('siblings take the saved order, and one that it does not name keeps its place', () => {
  const order = ['/gone', '/jobs', '/index', '/hr/out', '/hr/in'];
  expect(listed(arrange(menu, { ...UNARRANGED, order })).join(' ')).toBe(
    '/jobs /jobs/in /hr /hr/out /hr/in /index',
  );
});

test('a directory goes with its last entry', () => {
  const hidden = ['/jobs/in', '/hr/out'];
  expect(listed(arrange(menu, { ...UNARRANGED, hidden }))).toEqual(['/index', '/hr', '/hr/in']);
});

test('pins keep their order, are told apart, and give no right', () => {
  expect(pinnedEntries(menu, ['/jobs/in', '/pay', '/index']).map(({ title }) => title)).toEqual([
    '收件箱 · 招聘',
    '/index',
  ]);
});

test('a move or a toggle leaves the other entries alone', () => {
  expect(reordered(['b', 'x', 'a'], ['b', 'a', 'c'], 0, 2)).toEqual(['x', 'a', 'c', 'b']);
  expect(reordered([], ['a', 'b', 'c'], 2, 0)).toEqual(['c', 'a', 'b']);
  expect(toggled(toggled(['a', 'b'], 'c'), 'a')).toEqual(['b', 'c']);
});
