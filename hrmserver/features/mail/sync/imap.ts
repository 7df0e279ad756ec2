import { ImapFlow } from 'imapflow';
import type { Cipher } from '@/hrmserver/platform/cipher';
import { MINUTE } from '@/hrmserver/platform/clock';
import { explainFailure } from '@/hrmserver/platform/mailer/explain-failure';
import { loginOf, type MailAccount } from '@/hrmserver/platform/mailer/mail-account';
import { MB } from '@/lib/common/file-size';
import type { Text } from '@/lib/common/locale';
import { LARGEST_MAIL } from '../parsing/parse-mail';

export function createImapClient(cipher: Cipher, account: MailAccount): ImapFlow {
  const client = new ImapFlow({
    host: account.host,
    port: account.port,
    secure: account.security === 'tls',
    doSTARTTLS: account.security === 'tls' ? undefined : account.security === 'starttls',
    auth: loginOf(cipher, account),
    // NetEase refuses to open a folder for a client that has not named itself.
    clientInfo: { name: 'HRM Portal' },
    logger: false,
    // By default, new mail goes unnoticed for the first 15 s after each command.
    autoIdleDelay: 100,
    // Also how often a server without IDLE, such as NetEase's, is polled.
    maxIdleTime: MINUTE / 2,
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    socketTimeout: 2 * MINUTE,
    maxLiteralSize: LARGEST_MAIL + 10 * MB,
  });
  // The command in hand fails too, and `close` follows.
  client.on('error', () => undefined);
  return client;
}

/** Read-only: the portal changes nothing on the mail server, not even a read mark. */
export async function openInbox(
  client: ImapFlow,
): Promise<{ uidValidity: bigint; uidNext?: number }> {
  await client.connect();
  return client.mailboxOpen('INBOX', { readOnly: true });
}

/** Opens the inbox, since some servers accept a login and then refuse that. */
export async function checkImap(cipher: Cipher, account: MailAccount): Promise<Text | undefined> {
  const client = createImapClient(cipher, account);
  try {
    await openInbox(client);
    return undefined;
  } catch (error) {
    return explainFailure(error, account);
  } finally {
    client.close();
  }
}
