import type * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import type { mailServer, mailServerForm } from '@/lib/contract/mail-server';
import type { Cipher } from '../cipher';
import { badValue } from '../refusal';

type Form = z.output<typeof mailServerForm>;

/** An IMAP or SMTP account as it is stored. */
export interface MailAccount extends Omit<Form, 'password'> {
  encryptedPassword: string | null;
}

/**
 * Keeps the stored password when the form leaves it blank, but only for the same server and user:
 * otherwise whoever edits the settings could have it sent to a server of their own.
 */
export function accountFromForm(
  cipher: Cipher,
  field: string,
  { password, ...form }: Form,
  stored?: MailAccount | null,
): MailAccount {
  if (form.user === '') return { ...form, encryptedPassword: null };
  if (password !== '') return { ...form, encryptedPassword: cipher.encrypt(password) };
  if (stored?.host === form.host && stored.port === form.port && stored.user === form.user) {
    return { ...form, encryptedPassword: stored.encryptedPassword };
  }
  throw badValue(
    `${field}.password`,
    stored?.encryptedPassword
      ? {
          zh: '服务器或账号已更改，请重新输入密码',
          en: 'The server or user has changed; enter the password again',
        }
      : { zh: '请输入密码或授权码', en: 'Enter the password or authorisation code' },
  );
}

export function loginOf(
  cipher: Cipher,
  { user, encryptedPassword }: MailAccount,
): { user: string; pass: string } | undefined {
  return encryptedPassword ? { user, pass: cipher.decrypt(encryptedPassword) } : undefined;
}

export function showAccount(account: MailAccount): z.output<typeof mailServer> {
  const { encryptedPassword, ...shown } = account;
  return { ...shown, hasPassword: encryptedPassword !== null };
}

/** For the audit log. */
export function summariseAccount(account: MailAccount | null | undefined): string {
  return account
    ? `${account.user} ${account.host}:${account.port} (${account.security})`.trim()
    : '';
}

export const CONNECTED: Text = { zh: '连接成功', en: 'Connected' };
