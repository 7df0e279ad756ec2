import { meansNoSuchAddress } from '@/hrmserver/platform/mailer/no-such-address';
import type { ReadMail } from '../parsing/parse-mail';

export interface Failure {
  /** What the far server said. */
  reason: string;
  isNoSuchAddress: boolean;
}

export interface Bounce {
  /** One of them is that of the mail that came back. */
  messageIds: string[];
  /** Which of that mail's recipients it failed for. */
  failuresAmong(addresses: string[]): Map<string, Failure>;
}

const REPORT = /^content-type:\s*message\/(global-)?delivery-status/im;
const DAEMON = /^(mailer-daemon|postmaster)(@|$)/i;
const FINAL_REFUSAL = /(?<![\d.])(55\d[ -]|5\.\d\.\d+\s).*/;
const READ_AT_MOST = 512 * 1024;
const LONGEST_REASON = 300;
const MOST_IDS = 50;

function failure(reason: string): Failure {
  const line = reason.replace(/[\p{Cc}\s]+/gu, ' ').trim();
  return {
    reason: [...line].slice(0, LONGEST_REASON).join(''),
    isNoSuchAddress: meansNoSuchAddress(line),
  };
}

/** The blocks of an RFC 3464 report whose action is `failed`; one that is `delayed` is no bounce. */
function readReport(report: string): Map<string, Failure> {
  const failures = new Map<string, Failure>();
  const ownPart = report.split(/\n--/)[0] ?? '';
  for (const block of ownPart.replace(/\r?\n[ \t]+/g, ' ').split(/\r?\n\r?\n/)) {
    const field = (name: string): string =>
      new RegExp(`^${name}:[ \\t]*(?:[\\w-]+;)?(.*)`, 'im').exec(block)?.[1]?.trim() ?? '';
    if (!/^failed/i.test(field('Action'))) continue;
    const [status, said] = [field('Status'), field('Diagnostic-Code')];
    const found = failure(said.includes(status) ? said : `${status} ${said}`);
    // A 4 says that the server gave up trying, and nothing about the address.
    found.isNoSuchAddress &&= status.startsWith('5');
    const address = field('Original-Recipient') || field('Final-Recipient');
    failures.set(address.replace(/^<|>$/g, '').toLowerCase(), found);
  }
  return failures;
}

/** A notice written for people, as Tencent's and NetEase's are, counts only if it names one person. */
function readNotice(text: string, addresses: string[]): Map<string, Failure> {
  const reason = FINAL_REFUSAL.exec(text)?.[0];
  const words = new Set(text.toLowerCase().match(/[\w.+-]{1,64}@[\w.-]{0,200}\w/g));
  const [named, ...others] = addresses.filter((address) => words.has(address));
  return new Map(reason && named && others.length === 0 ? [[named, failure(reason)]] : []);
}

/** Gives nothing for an ordinary mail. Addresses are compared in lower case. */
export function readBounce(mail: ReadMail, raw: Buffer): Bounce | undefined {
  const header = raw.toString('latin1', 0, 64 * 1024).split(/\r?\n\r?\n/, 1)[0] ?? '';
  if (!/^content-type:\s*multipart\/report/im.test(header) && !DAEMON.test(mail.from.address)) {
    return undefined;
  }
  const source = raw.toString('utf8', 0, READ_AT_MOST);
  const returned = mail.parts.map(({ bytes }) => bytes.toString('latin1', 0, 64 * 1024));
  const quoted = [source, ...returned]
    .join('\n')
    .matchAll(/^message-id:\s{0,20}(<[!-;=?-~]{1,200}>)/gim);
  const ids = [...[...quoted].map(([, id = '']) => id), ...mail.ancestors.slice(-1)];
  const reportAt = source.search(REPORT);
  return {
    messageIds: [...new Set(ids)].slice(0, MOST_IDS),
    failuresAmong: (addresses) =>
      reportAt === -1
        ? readNotice(mail.text.slice(0, 20_000), addresses)
        : readReport(source.slice(reportAt)),
  };
}
