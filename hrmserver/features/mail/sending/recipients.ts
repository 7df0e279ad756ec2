import { badValue } from '@/hrmserver/platform/refusal';
import { isMailAddress, MAX_RECIPIENTS, splitAddresses } from '@/lib/common/mail-address';

export interface Recipient {
  address: string;
  kind: 'to' | 'cc';
}

/** The copies to send, each with those who get it. Someone in both fields is only in To. */
export function planCopies(toPerson: string, ccPerson: string, separately: boolean): Recipient[][] {
  const to = readField('toPerson', toPerson);
  if (to.length === 0) throw badValue('toPerson', { zh: '请添加收件人！', en: 'Add a recipient.' });
  const inTo = new Set(to.map((address) => address.toLowerCase()));
  const cc = readField('ccPerson', ccPerson).filter((address) => !inTo.has(address.toLowerCase()));
  if (to.length + cc.length > MAX_RECIPIENTS) {
    throw badValue('toPerson', {
      zh: `一封邮件最多发给 ${MAX_RECIPIENTS} 人`,
      en: `A mail can go to at most ${MAX_RECIPIENTS} people`,
    });
  }
  const as =
    (kind: Recipient['kind']) =>
    (address: string): Recipient => ({ address, kind });
  return separately
    ? [...to, ...cc].map((address) => [as('to')(address)])
    : [[...to.map(as('to')), ...cc.map(as('cc'))]];
}

function readField(field: string, text: string): string[] {
  const addresses = splitAddresses(text);
  const wrong = addresses.find((address) => !isMailAddress(address))?.slice(0, 100);
  if (wrong === undefined) return addresses;
  throw badValue(field, {
    zh: `“${wrong}”不是有效的邮箱地址`,
    en: `"${wrong}" is not a mail address`,
  });
}
