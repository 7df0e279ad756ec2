import { describe, expect, test } from '@jest/globals';
import { resolveAddress } from './routing';
import { activeTab, closeTabs, initialTabs, openTab, withQueryChanges } from './tabs';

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
