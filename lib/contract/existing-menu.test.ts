import { expect, test } from '@jest/globals';
import { translateMenu } from './existing-menu';
import { getRouters } from './menus';
import { readReply } from './read-reply';

const page = (path: string, component: string, more = {}) => ({
  path,
  component,
  meta: { title: path },
  ...more,
});
const ROUTES = readReply(getRouters.reply, [
  page('/hr', 'Layout', {
    children: [
      page('blessing', 'hr/wish/index', { query: '{"type":1}' }),
      page('audio', 'hr/audio'),
      page('薪资', 'hr/pay', { query: '{"year":2026}' }),
      page('detail/:id', 'hr/detail'),
      page('secret', 'constructor', { hidden: true }),
      page('empty', 'ParentView'),
    ],
  }),
  page('/system', 'Layout', {
    children: [
      page('config', 'system/config'),
      page('dict', 'system/dict'),
      page('user', 'system/user'),
    ],
  }),
  page('/tool', 'Layout', { children: [page('gen', 'tool/gen')] }),
  page('https://wiki.test', 'Layout'),
]);
const MENU = {
  'hr/wish/index': '/welfare/wish',
  '/hr/audio': '/meeting/record?recordTag=a',
  '/system/dict': 'legacy',
  '/tool': 'hide',
};

function pagesOf(routes: typeof ROUTES): string[] {
  return routes.flatMap(({ path, query, children }) =>
    children
      ? pagesOf(children)
      : path.startsWith('/') && query && query !== '{}'
        ? path + query
        : path,
  );
}
const translated = (more = {}) =>
  pagesOf(translateMenu(ROUTES, { withheld: [], permissions: {}, menu: MENU, ...more }));

test('each page goes to our screen, by the map or by its own path, and else to the old app', () => {
  expect(translated({ legacyUrl: 'http://old.test/#' })).toEqual([
    '/welfare/wish{"type":"1"}',
    '/meeting/record{"recordTag":"a"}',
    'http://old.test/#/hr/薪资?year=2026',
    '/system/config',
    'http://old.test/#/system/dict',
    'http://old.test/#/system/user',
    'https://wiki.test',
  ]);
});

test('without an old app such a page says so, as does a screen whose calls the map lacks', () => {
  expect(
    translated({ withheld: ['/welfare/wish'] }).filter((path) => path.startsWith('/unavailable/')),
  ).toEqual([
    '/unavailable/hr-blessing',
    '/unavailable/hr--E8-96-AA-E8-B5-84',
    '/unavailable/system-dict',
    '/unavailable/system-user',
  ]);
});
