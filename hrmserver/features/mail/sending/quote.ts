import type { Clock } from '@/hrmserver/platform/clock';
import { keyInUrl } from '@/hrmserver/platform/storage/files';
import { escapeHtml } from '@/lib/common/escape-html';
import type { Locale } from '@/lib/common/locale';
import { ANSWERS_ATTRIBUTE, sanitise } from '../parsing/sanitise';
import type { WholeMail } from '../reading/find-mail';
import type { Correspondent } from '../tables';

const LABELS = {
  zh: { from: '发件人：', date: '时间：', to: '收件人：', cc: '抄送：', subject: '主题：' },
  en: { from: 'From: ', date: 'Date: ', to: 'To: ', cc: 'Cc: ', subject: 'Subject: ' },
};

const QUOTE_STYLE = 'margin:16px 0 0;padding:0 0 0 12px;border-left:2px solid #c8ccd2';
const HEADING_STYLE = 'margin-bottom:12px;color:#5f6670;font-size:12px';

export function replySubject(subject: string): string {
  return /^(re|回复|答复)\s*[:：]/i.test(subject) ? subject : `Re: ${subject}`.trim();
}

export function forwardSubject(subject: string): string {
  return /^(fwd?|转发)\s*[:：]/i.test(subject) ? subject : `Fwd: ${subject}`.trim();
}

/** The original under a heading. A reply's is marked, so that any client's answer is threaded. */
export function quoteOf(
  mail: WholeMail,
  kind: 'reply' | 'forward',
  { clock, locale }: { clock: Clock; locale: Locale },
): string {
  const labels = LABELS[locale];
  const lines: [string, string][] = [
    [labels.from, named([{ name: mail.fromName, address: mail.fromAddress }])],
    [labels.date, clock.format(mail.sentAt)],
    [labels.to, named(mail.to)],
    [labels.cc, named(mail.cc)],
    [labels.subject, mail.subject],
  ];
  const heading = lines
    .filter(([, value]) => value !== '')
    .map(([label, value]) => `<b>${label}</b>${escapeHtml(value)}`)
    .join('<br>');
  const body = sanitise(mail.html, {
    keepStyleSheets: false,
    resolvePicture: (address) => (keyInUrl(address) ? address : undefined),
  });
  const mark = kind === 'reply' ? ` ${ANSWERS_ATTRIBUTE}="${mail.id}"` : '';
  return `<blockquote${mark} style="${QUOTE_STYLE}"><div style="${HEADING_STYLE}">${heading}</div>${body}</blockquote>`;
}

export function answeredIdIn(html: string): number | undefined {
  const id = new RegExp(`<blockquote ${ANSWERS_ATTRIBUTE}="(\\d{1,9})"`).exec(html)?.[1];
  return id ? Number(id) : undefined;
}

function named(people: Correspondent[]): string {
  return people
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address))
    .join('; ');
}
