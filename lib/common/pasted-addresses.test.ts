import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { splitPastedAddresses } from './mail-address';

test.each([
  ['a column with its heading', '邮箱\r\na@x.cn\r\n\r\nb@x.cn\r\nA@x.cn\r\n', ['a@x.cn', 'b@x.cn']],
  ['names beside addresses', '姓名\t电子邮箱\n张三\ta@x.cn\n李四\tb@x.cn', ['a@x.cn', 'b@x.cn']],
  ['a row with no address', '张三\ta@x.cn\n李四\t\n', ['a@x.cn', '李四']],
  ['a cell of two lines', '"a@x.cn\nb@x.cn"\r\nc@x.cn', ['a@x.cn', 'b@x.cn', 'c@x.cn']],
  ['marks that nobody sees', '\u202Aa@x.cn\u200B\u00A0；b＠x.cn', ['a@x.cn', 'b@x.cn']],
  ['spaces and links', 'a@x.cn b@x.cn\nmailto:c@x.cn', ['a@x.cn', 'b@x.cn', 'c@x.cn']],
  ["Outlook's list", '"Li, Lei" <a@x.cn>; 韩梅梅 <b@x.cn>', ['a@x.cn', 'b@x.cn']],
  ['a slip, kept as typed', 'a b@x.cn', ['a b@x.cn']],
])('%s', (_, pasted, addresses) => {
  expect(splitPastedAddresses(pasted)).toEqual(addresses);
});

test('no address is lost, whatever stands between them', () => {
  const addresses = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,8}@[a-z]{1,5}\.cn$/));
  const between = fc.constantFrom(';', '；', ', ', '，', '、', '\t', '\r\n', '\n', ' ');
  const check = (list: string[], separator: string) =>
    void expect(splitPastedAddresses(list.join(separator))).toEqual(list);
  fc.assert(fc.property(addresses, between, check), { seed: 1 });
});
