import type { ImapServer, MailServers } from '@/testing/mail-servers';
import { formOf, type Client } from '@/hrmserver/testing/client';

/** A one-pixel PNG. */
export const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

export function rawMail(headers: Record<string, string> = {}, body = 'Hello') {
  const all = {
    From: 'Bob <bob@corp.test>',
    To: 'hr@corp.test',
    Subject: 'Hello',
    Date: 'Sun, 01 Mar 2026 10:00:00 +0800',
    'Content-Type': 'text/plain; charset=utf-8',
    ...headers,
  };
  const lines = Object.entries(all).filter(([, value]) => value !== '');
  return `${lines.map(([name, value]) => `${name}: ${value}\r\n`).join('')}\r\n${body}\r\n`;
}

/** HTML with an inline picture, and an attachment. */
export function richMail(headers: Record<string, string> = {}) {
  const parts = [
    'Content-Type: text/html; charset=utf-8\r\n\r\n<style>p{color:red}</style><table><tr><td bgcolor="#333" style="padding:10px" colspan="2">合计</td></tr></table><img src="cid:logo@x">',
    `Content-Type: image/png\r\nContent-ID: <logo@x>\r\nContent-Transfer-Encoding: base64\r\n\r\n${PIXEL}`,
    "Content-Type: application/pdf\r\nContent-Disposition: attachment; filename*=UTF-8''%E5%B7%A5%E8%B5%84%E6%9D%A1.pdf\r\n\r\n%PDF-payslip",
  ];
  const body = `${parts.map((part) => `--b\r\n${part}\r\n`).join('')}--b--`;
  return rawMail({ 'Content-Type': 'multipart/mixed; boundary=b', ...headers }, body);
}

export function accountsOn(mail: MailServers, user = 'hr@corp.test') {
  const shared = { host: mail.host, security: 'none', user, password: mail.password };
  return { imap: { ...shared, port: mail.imapPort }, smtp: { ...shared, port: mail.smtpPort } };
}

export function imapOn(server: ImapServer, user: string, changes: object = {}) {
  const { host, imapPort: port, password } = server;
  return { host, port, security: 'none', user, password, ...changes };
}

let count = 0;

export async function addMailbox(admin: Client, form: object = {}) {
  count += 1;
  const defaults = { emailName: `Box ${count}`, address: `box${count}@corp.test` };
  const { id, tableName } = await admin.ok('POST /emailInfo/create', {
    ...defaults,
    senderIds: [admin.id],
    ...form,
  });
  return { emailId: id as number, tableName: tableName as string };
}

export async function importOne(reader: Client, tableName: string, raw: string | Buffer) {
  const form = formOf({ 'mail.eml': raw }, { tableName });
  const { ids } = await reader.ok('POST /moduleTab/importEml', form);
  return reader.ok('POST /moduleTab/emailInfoDetail', { id: ids[0], tableName });
}
