import { execFile } from 'node:child_process';
import { chmod, chown, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { ImapFlow } from 'imapflow';
import { simpleParser, type ParsedMail } from 'mailparser';
import { startDaemon, systemUser, type Daemon } from './daemon';
import {
  dovecotConfig,
  MAIL_ACCOUNTS,
  MAIL_PASSWORD,
  postfixConfig,
  postfixServices,
} from './mail-config';
import { eventually, freePort, isListening } from './network';
import { findProgram } from './parts';

const HOST = '127.0.0.1';

export interface MailServers {
  host: string;
  /** Both ports speak without TLS. The user name is the address. */
  imapPort: number;
  smtpPort: number;
  password: string;
  accounts: string[];
  /** Puts a message, byte for byte, into an account's inbox. */
  deliver(address: string, raw: string | Buffer): Promise<void>;
  waitForMail(address: string, matches?: (mail: ParsedMail) => unknown): Promise<ParsedMail>;
  setUidValidity(address: string, uidValidity: number): Promise<void>;
  stop(): Promise<void>;
}

async function run(program: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(findProgram(program)!, args);
  return stdout.trim();
}

async function waitForPort(daemon: Daemon, port: number): Promise<Daemon> {
  await eventually(`a mail server on port ${port}`, () => {
    daemon.assertRunning();
    return isListening(port);
  });
  return daemon;
}

async function startDovecot(folder: string, port: number): Promise<Daemon> {
  const { uid, gid } = systemUser('nobody');
  await mkdir(`${folder}/mail`);
  await chown(`${folder}/mail`, uid, gid);
  const passwords = MAIL_ACCOUNTS.map((address) => `${address}:{PLAIN}${MAIL_PASSWORD}\n`);
  await writeFile(`${folder}/passwords`, passwords.join(''));
  await writeFile(`${folder}/dovecot.conf`, dovecotConfig(folder, port));
  const daemon = startDaemon([findProgram('dovecot')!, '-F', '-c', `${folder}/dovecot.conf`]);
  return waitForPort(daemon, port);
}

async function startPostfix(folder: string, port: number): Promise<Daemon> {
  const config = `${folder}/postfix`;
  await mkdir(config);
  await mkdir(`${folder}/queue`);
  await writeFile(`${config}/main.cf`, postfixConfig(folder));
  await writeFile(`${config}/master.cf`, postfixServices(port));
  // This makes the queue's folders. The master is then run directly, since `postfix start` detaches.
  await run('postfix', '-c', config, 'check');
  const programs = await run('postconf', '-c', config, '-h', 'daemon_directory');
  return waitForPort(startDaemon([path.join(programs, 'master'), '-c', config]), port);
}

async function withImap<T>(port: number, user: string, work: (imap: ImapFlow) => Promise<T>) {
  const auth = { user, pass: MAIL_PASSWORD };
  const imap = new ImapFlow({ host: HOST, port, secure: false, auth, logger: false });
  await imap.connect();
  return work(imap).finally(() => imap.logout());
}

async function readInbox(imap: ImapFlow): Promise<ParsedMail[]> {
  const { exists } = await imap.mailboxOpen('INBOX', { readOnly: true });
  const messages = exists ? await imap.fetchAll('1:*', { source: true }) : [];
  return Promise.all(messages.map((message) => simpleParser(message.source!)));
}

/** A throw-away Dovecot, and a Postfix that delivers to it. Use under `needs('mail')`. */
export async function startMailServers(): Promise<MailServers> {
  // Not the user's own temporary folder: socket paths must be short, and open to the servers' users.
  const folder = await mkdtemp('/tmp/hrm-mail-');
  await chmod(folder, 0o755);
  const imapPort = await freePort();
  const dovecot = await startDovecot(folder, imapPort);
  const smtpPort = await freePort();
  const postfix = await startPostfix(folder, smtpPort);

  return {
    host: HOST,
    imapPort,
    smtpPort,
    password: MAIL_PASSWORD,
    accounts: MAIL_ACCOUNTS,
    async deliver(address, raw) {
      await withImap(imapPort, address, (imap) => imap.append('INBOX', raw));
    },
    waitForMail(address, matches = () => true) {
      return eventually(`mail to ${address}`, async () =>
        (await withImap(imapPort, address, readInbox)).find(matches),
      );
    },
    async setUidValidity(address, uidValidity) {
      const update = ['mailbox', 'update', '-u', address, '--uid-validity', String(uidValidity)];
      await run('doveadm', '-c', `${folder}/dovecot.conf`, ...update, 'INBOX');
    },
    async stop() {
      await Promise.all([postfix.stop(), dovecot.stop()]);
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
