import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { CHAT_SERVICES } from '@/lib/common/chat';
import { cutToBytes } from './robot';
import { fitted, ROBOTS } from './robots';

const AT = new Date(1_700_000_000_000);

test('DingTalk is signed in the query, percent-encoded once', () => {
  const { path } = ROBOTS.dingtalk.request(
    { text: 'a' },
    { token: 't', secret: 'SECtest-secret' },
    AT,
  );
  expect(path).toBe(
    '/robot/send?access_token=t&timestamp=1700000000000&sign=LC7hxZ4wslL%2BP7j7gu1hoQ%2BwzByekL%2ByWgiUMekZs0g%3D',
  );
});

test('Feishu is signed in the body, by the second', () => {
  expect(
    ROBOTS.feishu.request({ text: 'a' }, { token: 't', secret: 'test-secret' }, AT).body,
  ).toEqual({
    timestamp: '1700000000',
    sign: 'mbm4Y4oluIPQ00qlBIhX8vAZ0EKv3nw0LuTb91jPL84=',
    msg_type: 'text',
    content: { text: 'a' },
  });
});

test('a cut keeps whole characters, and as many as fit', () => {
  expect(cutToBytes('生日快乐', 12)).toBe('生日快乐');
  expect(cutToBytes('生日快乐', 11)).toBe('生日…');
  expect(cutToBytes('好👨‍👩‍👧好', 20)).toBe('好…');
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme', maxLength: 40 }),
      fc.integer({ min: 3, max: 60 }),
      (text, most) => {
        const cut = cutToBytes(text, most);
        expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(most);
        expect(cut).not.toMatch(/\p{Surrogate}/u);
        expect(text.startsWith(cut.replace(/…$/, ''))).toBe(true);
      },
    ),
    { seed: 1 },
  );
});

test.each(CHAT_SERVICES)('%s never gets more than it takes, nor a mention', (service) => {
  const { body } = ROBOTS[service].request(
    fitted(service, { text: '"\n汉'.repeat(4000) }),
    { token: 't', secret: 's' },
    AT,
  );
  if (service === 'wecom')
    expect(Buffer.byteLength((body as any).text.content)).toBeLessThanOrEqual(2048);
  expect(Buffer.byteLength(JSON.stringify(body))).toBeLessThan(20_000);
  const long = '名'.repeat(9000);
  const card = fitted(service, { text: long, link: { title: long, url: 'https://hr.test/a' } });
  const sent = ROBOTS[service].request(card, { token: 't', secret: 's' }, AT).body;
  expect(Buffer.byteLength(JSON.stringify(sent))).toBeLessThan(20_000);
  expect(fitted(service, { text: '<@all> <at user_id="all"> 1<2' }).text).toBe(
    '＜@all> ＜at user_id="all"> 1<2',
  );
});
