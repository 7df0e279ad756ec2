import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatTime, momentAfter, parseTime } from './company-time';
import { localeOf } from './locale';
import { isMailAddress, splitAddresses } from './mail-address';
import { hasPermission, hasRole } from './permissions';
import { spellingsOf } from './spelling';

describe('company time', () => {
  test('is read on the wall clock of its zone', () => {
    const instant = new Date('2026-03-01T16:00:00Z');
    expect(formatTime(instant, 'Asia/Shanghai')).toBe('2026-03-02 00:00:00');
    expect(parseTime('2026-03-02', 'Asia/Shanghai')).toEqual(instant);
    expect(momentAfter('2026-03-01', 'Asia/Shanghai')).toEqual(instant);
    // The day on which clocks go forward has 23 hours.
    expect(momentAfter('2026-03-08', 'America/Los_Angeles')).toEqual(
      new Date('2026-03-09T07:00:00Z'),
    );
  });

  test('survives being written and read', () => {
    const second = fc.integer({ min: 7e8, max: 4e9 }).map((seconds) => new Date(seconds * 1000));
    const zone = fc.constantFrom('Asia/Shanghai', 'UTC', 'Asia/Kathmandu');
    const isSame = (instant: Date, timeZone: string) =>
      parseTime(formatTime(instant, timeZone), timeZone).getTime() === instant.getTime();
    fc.assert(fc.property(second, zone, isSame), { seed: 1 });
  });
});

describe('mail addresses', () => {
  test('are split as people type and paste them', () => {
    const typed = 'a@x.cn；b@x.cn; "Li, Lei" <c@x.cn>，张三<d@x.cn>\r\nA@X.cn\tnot one;;';
    expect(splitAddresses(typed)).toEqual(['a@x.cn', 'b@x.cn', 'c@x.cn', 'd@x.cn', 'not one']);
  });

  test.each(["o'neil+hr@corp.example", 'it@intranet', 'hr@示例.中国'])('%s is one', (text) => {
    expect(isMailAddress(text)).toBe(true);
  });

  test.each(['a', 'a@', 'a@b@c', 'a b@c', 'a@b..c', 'a.@b', 'a@b\nBcc: c', 'a@b。cn'])(
    '%j is not',
    (text) => {
      expect(isMailAddress(text)).toBe(false);
    },
  );
});

describe('checks of rights', () => {
  const admin = { roleList: ['admin'], permissions: ['*:*:*'] };
  const clerk = { roleList: ['payroll'], permissions: ['pay:run:list'] };

  test('an administrator passes all but pay', () => {
    expect([hasRole(admin, ['hr']), hasPermission(admin, ['a:b:c'])]).toEqual([true, true]);
    expect(hasPermission(admin, ['pay:run:list'])).toBe(false);
  });

  test('anyone else needs one of those listed', () => {
    expect(hasPermission(clerk, ['a:b:c', 'pay:run:list'])).toBe(true);
    expect([hasRole(clerk, ['hr']), hasPermission(clerk, ['a:b:c'])]).toEqual([false, false]);
  });

  test('a check without a list is a mistake', () => {
    expect(() => hasRole(admin, [])).toThrow('list of roles');
    expect(() => hasPermission(admin, undefined)).toThrow('list of permissions');
  });
});

test('Chinese is spelled in full and by initials, with family names read as such', () => {
  expect(spellingsOf('请假')).toEqual(['qingjia', 'qj']);
  expect(spellingsOf('OKR 绩效')).toEqual(['okrjixiao', 'ojx']);
  expect(spellingsOf('单绿', { isPerson: true })).toEqual(['shanlv', 'sl']);
});

test.each([
  [undefined, 'zh'],
  ['*', 'zh'],
  ['fr, en-GB;q=0.8, zh;q=0.5', 'en'],
  ['zh-TW,en', 'zh'],
])('Accept-Language %j means %s', (header, locale) => {
  expect(localeOf(header)).toBe(locale);
});
