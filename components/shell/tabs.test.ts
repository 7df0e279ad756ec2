import { describe, expect, test } from '@jest/globals';
import { resolveAddress, startPath } from './routing';
import {
  activeTab,
  closeTabs,
  initialTabs,
  moveTab,
  openTab,
  restoreTabs,
  tabsToClose,
  withQueryChanges,
} from './tabs';

const screens: any[] = [
  { path: '/index' },
  { path: '/404', access: 'signedIn' },
  { path: '/401', access: 'signedIn' },
  { path: '/emailIndex', access: 'signedIn', redirect: (paths: string[]) => paths[1] },
  { path: '/receive/{tableName}' },
  { path: '/send/{emailId}', aliases: ['/send/{emailId}/write'], tabQuery: ['id'] },
];
const menu = ['/index', '/receive/hr', '/receive/招聘', '/send/1'];
const to = (address: string) => resolveAddress(screens, menu, address);

describe('addresses', () => {
  test.each([
    ['/', '/index'],
    ['/receive/hr/?id=3', '/receive/hr?id=3'],
    ['/receive/%E6%8B%9B%E8%81%98', '/receive/%E6%8B%9B%E8%81%98'],
    ['/emailIndex?id=3', '/receive/hr?id=3'],
    ['/redirect/receive/hr?page=2', '/receive/hr?page=2'],
    ['/redirect///elsewhere.example', '/404'],
    ['/receive/payroll', '/401'],
    ['/send/2/write', '/401'],
    ['/receive/%E0%A4%A', '/404'],
    ['/receive/hr/more', '/404'],
  ])('%s leads to %s', (address, expected) => {
    expect(to(address).address).toBe(expected);
  });

  test("an alias shares its screen's tab, and each reply has its own", () => {
    expect(to('/send/1/write').key).toBe(to('/send/1').key);
    expect(to('/send/1/write?id=5').key).not.toBe(to('/send/1/write?id=6').key);
  });

  test('a change of query keeps the other parameters and drops empty ones', () => {
    expect(
      withQueryChanges('/a?page=2&id=1', { page: undefined, word: ['甲', 'b&c'], to: '' }),
    ).toBe('/a?id=1&word=%E7%94%B2&word=b%26c');
  });
});

describe('tabs', () => {
  const start = initialTabs([to('/index')], to('/receive/hr?page=2'));

  test('home is listed from the start, and mounted only when it is shown', () => {
    expect(start.list.map(({ generation }) => generation)).toEqual([0, 1]);
    expect(activeTab(closeTabs(start, [start.activeKey]))).toMatchObject({
      address: '/index',
      generation: 1,
    });
  });

  test('the menu returns to a tab as it was left, while history is followed exactly', () => {
    expect(activeTab(openTab(start, to('/receive/hr'), true)).address).toBe('/receive/hr?page=2');
    expect(activeTab(openTab(start, to('/receive/hr'))).address).toBe('/receive/hr');
  });

  test('a refresh mounts the screen afresh', () => {
    expect(activeTab(openTab(start, to('/redirect/receive/hr'), true)).generation).toBe(2);
  });

  test('closing another tab keeps the active one, and home never closes', () => {
    const tabs = closeTabs(openTab(start, to('/send/1')), [start.activeKey, to('/index').key]);
    expect(tabs.list.map(({ address }) => address)).toEqual(['/index', '/send/1']);
    expect(activeTab(tabs).address).toBe('/send/1');
  });
});

describe('several tabs', () => {
  const addresses = (list: any[]) => list.map(({ address }) => address);
  const four = ['/receive/招聘', '/send/1'].reduce(
    (tabs, address) => openTab(tabs, to(address)),
    initialTabs([to('/index'), to('/')], to('/receive/hr')),
  );

  test.each([
    ['closeCurrent', ['/receive/招聘']],
    ['closeOthers', ['/receive/hr', '/send/1']],
    ['closeLeft', ['/receive/hr']],
    ['closeRight', ['/send/1']],
    ['closeAll', ['/receive/hr', '/receive/招聘', '/send/1']],
  ] as const)('%s spares the affixed tab', (closing, expected) => {
    expect(addresses(tabsToClose(four.list, to('/receive/招聘').key, closing))).toEqual(expected);
  });

  test('a tab moves anywhere after the affixed ones, which stay', () => {
    expect(addresses(moveTab(four, to('/send/1').key, 0).list).slice(0, 2)).toEqual([
      '/index',
      '/send/1',
    ]);
    expect(moveTab(four, to('/receive/hr').key, 9).list.at(-1)!.address).toBe('/receive/hr');
    expect(moveTab(four, to('/index').key, 2)).toBe(four);
  });

  test('restored tabs keep their order, wait to be shown, and yield to the address loaded', () => {
    const saved = [
      '/index',
      '/send/1',
      '/receive/payroll',
      '/gone',
      '/receive/hr?page=2',
      '/receive/招聘',
    ];
    const loaded = initialTabs([to('/index')], to('/receive/hr?page=3'));
    const { list } = restoreTabs(
      loaded,
      saved.map((address) => ({ address })),
      to,
    );
    expect(list.map(({ address, generation }) => [address, generation])).toEqual([
      ['/index', 0],
      ['/send/1', 0],
      ['/receive/hr?page=3', 1],
      ['/receive/招聘', 0],
    ]);
  });
});

test('finance starts on its approvals only when its menu has them', () => {
  const path = '/financeApprove/reimbursement';
  const startOf = (isFinance: boolean, paths: string[]) =>
    resolveAddress([...screens, { path }], paths, '/', startPath(isFinance, paths)).address;
  expect(startOf(true, [...menu, path])).toBe(path);
  expect(startOf(true, menu)).toBe('/index');
  expect(startOf(false, [...menu, path])).toBe('/index');
});
