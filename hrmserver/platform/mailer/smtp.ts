import { Readable } from 'node:stream';
import type { SendMailOptions } from 'nodemailer';
import MailComposer from 'nodemailer/lib/mail-composer';
import SMTPConnection from 'nodemailer/lib/smtp-connection';
import type { Text } from '@/lib/common/locale';
import type { Cipher } from '../cipher';
import { refuseInsideTransaction } from '../database/transaction-guard';
import type { Outcome } from '../outbox/channel';
import { explainFailure, type MailError } from './explain-failure';
import { loginOf, type MailAccount } from './mail-account';
import { meansNoSuchAddress } from './no-such-address';

interface SmtpError extends MailError {
  recipient?: string;
  rejectedErrors?: SmtpError[];
}

export interface Envelope {
  from: string;
  to: string[];
}

export type RecipientOutcome = Outcome & { isNoSuchAddress?: boolean };

/** Aliyun's "sender does not match the login" has a temporary code, but no retry cures it. */
const FINAL_DESPITE_ITS_CODE = 440;

/** Signs in and sends nothing. Resolves to the reason when that fails. */
export async function checkSmtp(cipher: Cipher, account: MailAccount): Promise<Text | undefined> {
  try {
    await withConnection(cipher, account, async () => undefined);
    return undefined;
  } catch (error) {
    return explainFailure(error, account);
  }
}

/** Resolves to each recipient's outcome, in the envelope's order: a server may take only some. */
export async function sendBySmtp(
  cipher: Cipher,
  account: MailAccount,
  envelope: Envelope,
  mail: SendMailOptions,
): Promise<RecipientOutcome[]> {
  const message = new MailComposer({ ...mail, disableFileAccess: true, disableUrlAccess: true })
    .compile()
    .setEnvelope({ ...envelope });
  const bytes = await message.build();
  // As they go on the wire, where a Chinese domain is written in ASCII.
  const { from, to } = message.getEnvelope();

  let handedOver = false;
  const body = Readable.from([bytes]).once('end', () => (handedOver = true));
  let refusals: SmtpError[];
  let others: Outcome = { status: 'sent' };
  try {
    refusals = await withConnection(
      cipher,
      account,
      (connection) =>
        new Promise<SmtpError[]>((resolve, reject) => {
          connection.send({ from, to, size: bytes.length }, body, (error, info) =>
            error ? reject(error) : resolve((info.rejectedErrors ?? []) as SmtpError[]),
          );
        }),
    );
  } catch (error) {
    refusals = (error as SmtpError).rejectedErrors ?? [];
    others = outcomeOf(error as SmtpError, account, handedOver);
  }
  return envelope.to.map((address) => {
    const onWire = message.setEnvelope({ from: envelope.from, to: [address] }).getEnvelope().to[0];
    const refusal = refusals.find(({ recipient }) => recipient === onWire);
    if (!refusal) return others;
    const outcome = outcomeOf(refusal, account, false);
    const isFinal = outcome.status === 'failed';
    return { ...outcome, isNoSuchAddress: isFinal && meansNoSuchAddress(String(refusal.response)) };
  });
}

function outcomeOf(failure: SmtpError, account: MailAccount, handedOver: boolean): Outcome {
  const error = explainFailure(failure, account);
  const code = failure.responseCode;
  if (code) {
    return { status: code < 500 && code !== FINAL_DESPITE_ITS_CODE ? 'pending' : 'failed', error };
  }
  // Without an answer to the whole message, the server may have taken it.
  if (handedOver) return { status: 'uncertain', error };
  const isPassing = ['ESOCKET', 'ECONNECTION', 'ETIMEDOUT', 'EDNS'].includes(failure.code ?? '');
  return { status: isPassing ? 'pending' : 'failed', error };
}

async function withConnection<T>(
  cipher: Cipher,
  account: MailAccount,
  use: (connection: SMTPConnection) => Promise<T>,
): Promise<T> {
  refuseInsideTransaction('A mail server was called');
  const connection = new SMTPConnection({
    host: account.host,
    port: account.port,
    secure: account.security === 'tls',
    requireTLS: account.security === 'starttls',
    ignoreTLS: account.security === 'none',
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    dnsTimeout: 10_000,
    socketTimeout: 120_000,
  });
  const login = loginOf(cipher, account);
  const broken = new Promise<never>((_, reject) => connection.on('error', reject));
  const step = (begin: (done: (error?: Error | null) => void) => void): Promise<void> =>
    new Promise((resolve, reject) => begin((error) => (error ? reject(error) : resolve())));
  const session = async (): Promise<T> => {
    await step((done) => connection.connect(done));
    if (login) await step((done) => connection.login(login, done));
    return use(connection);
  };
  try {
    const result = await Promise.race([session(), broken]);
    connection.quit();
    return result;
  } catch (error) {
    connection.close();
    throw error;
  }
}
