import { ImapFlow } from 'imapflow';
import { explainFailure } from '@/hrmserver/platform/mailer/explain-failure';
import { loginOf, type MailAccount } from '@/hrmserver/platform/mailer/mail-account';
import type { Services } from '@/hrmserver/platform/services';
import { MB } from '@/lib/common/file-size';
import type { Text } from '@/lib/common/locale';
import { LARGEST_MAIL } from '../parsing/parse-mail';

/** A connection that says nothing for this many polls is given up for a new one. */
const POLLS_OF_SILENCE = 3;

type Given = Pick<Services, 'cipher'> & { settings: { mailPollSeconds: number } };

export function pollInterval({ settings }: Given): number {
  return settings.mailPollSeconds * 1000;
}

export function createImapClient(services: Given, account: MailAccount): ImapFlow {
  const client = new ImapFlow({
    host: account.host,
    port: account.port,
    secure: account.security === 'tls',
    doSTARTTLS: account.security === 'tls' ? undefined : account.security === 'starttls',
    auth: loginOf(services.cipher, account),
    // NetEase refuses to open a folder for a client that has not named itself.
    clientInfo: { name: 'HRM Portal' },
    logger: false,
    // By default, new mail goes unnoticed for the first 15 s after each command.
    autoIdleDelay: 100,
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    socketTimeout: POLLS_OF_SILENCE * pollInterval(services),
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
export async function checkImap(services: Given, account: MailAccount): Promise<Text | undefined> {
  const client = createImapClient(services, account);
  try {
    await openInbox(client);
    return undefined;
  } catch (error) {
    return explainFailure(error, account);
  } finally {
    client.close();
  }
}
