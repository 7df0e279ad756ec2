import { expect, test } from '@jest/globals';
import { matchScreen } from './routing';
import {
  buildMenu,
  distinctTitle,
  markedTrail,
  screenEntries,
  topMenuCount,
  trailTo,
} from './menu';

const route = (path: string, title?: string, rest = {}): any => ({
  path,
  hidden: false,
  meta: title && { title },
  ...rest,
});
const outline = (menu: any[]): any[] =>
  menu.map(({ path, children }) => (children.length ? { [path]: outline(children) } : path));
const anyScreen = () => true;

test('paths are joined, absolute ones kept, and a nameless wrapper gives way to its page', () => {
  const scheme = route('setup', '设置', { alwaysShow: true, children: [route('scheme', '方案')] });
  const menu = buildMenu(
    [
      route('/', undefined, { children: [route('disk', '网盘')] }),
      route('/pay', '薪酬', { children: [scheme, route('/receive/hr', '收件箱')] }),
    ],
    anyScreen,
  );
  expect(outline(menu)).toEqual([
    '/disk',
    { '/pay': [{ '/pay/setup': ['/pay/setup/scheme'] }, '/receive/hr'] },
  ]);
  expect(trailTo(menu, '/pay/setup/scheme').map(({ title }) => title)).toEqual([
    '薪酬',
    '设置',
    '方案',
  ]);
});

test('a lone child stands in for its directory, and a hidden one can still be opened', () => {
  const children = [route('b', 'B'), route('c', 'C', { hidden: true })];
  const menu = buildMenu([route('/a', 'A', { children })], (path) => path !== '/a');
  expect(screenEntries(menu).map(({ path, hidden }) => [path, hidden])).toEqual([
    ['/a/b', false],
    ['/a/c', true],
  ]);
  expect(outline(menu)).toEqual(['/a/b', '/a/c']);
});

test('what has no screen is left out, with a directory that it leaves empty; links stay', () => {
  const routes = [
    route('/pay', '薪酬', { alwaysShow: true, children: [route('scheme', '方案')] }),
    route('https://wiki.example.com', '知识库'),
    route('javascript:void(0)', '脚本'),
  ];
  expect(buildMenu(routes, () => false)).toMatchObject([
    { kind: 'external', address: 'https://wiki.example.com' },
  ]);
});

test("an entry's query is JSON, and is dropped when it is not", () => {
  const menu = buildMenu(
    [route('/a', 'A', { query: '{"type":2}' }), route('/b', 'B', { query: '{' })],
    anyScreen,
  );
  expect(menu.map(({ address }) => address)).toEqual(['/a?type=2', '/b']);
});

test('a title that two screens share is told apart by its directory', () => {
  const mailbox = (name: string) =>
    route(name, name, { children: [route('in', '收件箱'), route('only', `${name}专有`)] });
  const menu = buildMenu([mailbox('人事'), mailbox('招聘')], anyScreen);
  expect(distinctTitle(menu, '/招聘/in')).toBe('收件箱 · 招聘');
  expect(distinctTitle(menu, '/招聘/only')).toBe('招聘专有');
});

test('a framed link is a screen at a path of ours, and only a web address may be framed', () => {
  const framed = (path: string, link: string) =>
    route(path, 'x', { component: 'InnerLink', meta: { title: '知识库', link } });
  const menu = buildMenu(
    [framed('wiki/example/(中', 'https://wiki.example/(中'), framed('js', 'javascript:void(0)')],
    () => false,
  );
  const path = '/wiki/example/(%E4%B8%AD';
  expect(menu).toMatchObject([{ kind: 'screen', path, frame: 'https://wiki.example/(中' }]);
  expect(matchScreen([{ path } as any], path)?.screenPath).toBe(path);
});

test('activeMenu marks another entry, if the menu has it', () => {
  const detail = (path: string, activeMenu: string) =>
    route(path, 'x', { hidden: true, meta: { title: '详情', activeMenu } });
  const menu = buildMenu([route('/a', 'A'), detail('/b', '/a'), detail('/c', '/gone')], anyScreen);
  expect(outline(markedTrail(menu, '/b'))).toEqual(['/a']);
  expect(outline(markedTrail(menu, '/c'))).toEqual(['/c']);
  expect(outline(markedTrail(menu, '/unlisted', '/a'))).toEqual(['/a']);
});

test('the top menu shows one entry for each 85 px in a third of the window', () => {
  expect([992, 1019, 1020, 1440, 1920].map(topMenuCount)).toEqual([3, 3, 4, 5, 7]);
});
