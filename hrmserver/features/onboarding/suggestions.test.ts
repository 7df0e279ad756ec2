import { expect, test } from '@jest/globals';
import { numberAfter } from '@/lib/common/number-after';
import { freeLoginName, loginNameOf } from './suggestions';

test.each([
  ['张喆', 'zhang.zhe'],
  ['单立春', 'shan.lichun'],
  ['欧阳小雪', 'ouyang.xiaoxue'],
  ['Renée Lee', 'renee.lee'],
  ['Иван', ''],
])('%s is offered the login name "%s"', (name, loginName) => {
  expect(loginNameOf(name)).toBe(loginName);
});

test('a taken login name gets the first free number', () => {
  expect(freeLoginName('li.na', ['Li.Na', 'li.na2', 'li.nan'])).toBe('li.na3');
});

test('a staff number keeps its prefix and its zeros', () => {
  expect(['00129', 'BJ-099', '99'].map(numberAfter)).toEqual(['00130', 'BJ-100', '100']);
});
