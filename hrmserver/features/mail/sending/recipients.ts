import { badValue } from '@/hrmserver/platform/refusal';
import { isMailAddress, MAX_RECIPIENTS, splitAddresses } from '@/lib/common/mail-address';
import type { Correspondent, ReceivedMail } from '../tables';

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

/** Whom an answer goes to, and who else had the original: each once, and never ourselves. */
export function answerTo(
  mail: Pick<ReceivedMail, 'fromAddress' | 'replyTo' | 'to' | 'cc'>,
  ownAddresses: string[],
): { fromUserAddr: string; otherTo: string; otherCc: string } {
  const asked = mail.replyTo.flatMap(({ address }) => address || []);
  const first = asked.length > 0 ? asked : [mail.fromAddress];
  const taken = new Set([...ownAddresses, ...first].map((address) => address.toLowerCase()));
  const others = (people: Correspondent[]): string => {
    const found: string[] = [];
    for (const { address } of people) {
      if (isMailAddress(address) && !taken.has(address.toLowerCase())) found.push(address);
      taken.add(address.toLowerCase());
    }
    return found.join(';');
  };
  return { fromUserAddr: first.join(';'), otherTo: others(mail.to), otherCc: others(mail.cc) };
}
