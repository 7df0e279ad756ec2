import { expect, test } from '@jest/globals';
import { spellingsOf } from '@/lib/common/spelling';
import { externalSearchAddress } from './external-search';
import { pageFinder, placesOf } from './find-pages';

const entry = (address: string, title: string, children: any[] = [], hidden = false): any => ({
  kind: children.length ? 'directory' : 'screen',
  address,
  title,
  children,
  hidden,
});
const places = placesOf([
  entry('/leave', '假期', [entry('/leave/days', '年假余额'), entry('/leave/apply', '请假')]),
  entry('/hr', '人事邮箱', [entry('/receive/hr', '收件箱')]),
  entry('/jobs', '招聘邮箱', [entry('/receive/jobs', '收件箱')]),
  entry('/system/user', 'Accounts'),
  entry('/unlisted', '请假详情', [], true),
]);
const find = (text: string) => pageFinder(places, spellingsOf)(text).map(({ address }) => address);

test.each([
  ['请假', '/leave/apply'],
  ['qj', '/leave/apply'],
  ['QingJia', '/leave/apply'],
  ["qing'jia", '/leave/apply'],
  ['sjx', '/receive/hr'],
  ['招聘 sjx', '/receive/jobs'],
  ['acounts', '/system/user'],
  ['system/user', '/system/user'],
])('%s finds %s first', (text, address) => {
  expect(find(text)[0]).toBe(address);
});

test('every word must match, and what the menu does not list is not found', () => {
  expect(find('请假 招聘')).toEqual([]);
  expect(find('请假')).toEqual(['/leave/apply']);
});

test('titles are found before the dictionary has come, each with its trail', () => {
  expect(pageFinder(places)('收件').map(({ trail }) => trail)).toEqual([
    ['人事邮箱'],
    ['招聘邮箱'],
  ]);
  expect(pageFinder(places)('qj')).toEqual([]);
});

test.each([
  ['https://s.example/find', 'https://s.example/find?kw=a%20%26b'],
  ['https://s.example/?in=wiki&kw=', 'https://s.example/?in=wiki&kw=a%20%26b'],
  ['https://s.example/#/find?in=wiki', 'https://s.example/#/find?in=wiki&kw=a%20%26b'],
])('the search page %s is given the words', (searchUrl, expected) => {
  expect(externalSearchAddress(searchUrl, 'a &b')).toBe(expected);
});
