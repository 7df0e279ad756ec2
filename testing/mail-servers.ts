import { execFile } from 'node:child_process';
import { chmod, chown, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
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
  type DovecotOptions,
} from './mail-config';
import { eventually, freePort, isListening } from './network';
import { findProgram } from './parts';

const HOST = '127.0.0.1';

export interface ImapServer {
  host: string;
  /** Speaks without TLS. The user name is the address. */
  imapPort: number;
  /** With the option `tls`. Its certificate is for 127.0.0.1 alone, and signed by itself. */
  tls?: { port: number; certificateFile: string };
  password: string;
  accounts: string[];
  /** Puts a message, byte for byte, into an account's inbox. */
  deliver(address: string, raw: string | Buffer): Promise<void>;
  /** Far quicker, for an inbox that nobody has opened yet. They get their UIDs in this order. */
  fill(address: string, messages: Iterable<string>): Promise<void>;
  /** Leaves Dovecot unable to read the message that holds this text, until the result is called. */
  damage(address: string, text: string): Promise<() => Promise<void>>;
  inbox(address: string): Promise<ParsedMail[]>;
  waitForMail(address: string, matches?: (mail: ParsedMail) => unknown): Promise<ParsedMail>;
  setUidValidity(address: string, uidValidity: number): Promise<void>;
  /** Ends the programs for the work, and starts them again with their mail and their queue. */
  whileStopped<T>(work: () => Promise<T>): Promise<T>;
  stop(): Promise<void>;
}

export interface MailServers extends ImapServer {
  /** Speaks without TLS. */
  smtpPort: number;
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

async function restartable(command: string[], port: number) {
  let daemon = await waitForPort(startDaemon(command), port);
  return {
    stop: () => daemon.stop(),
    async whileStopped<T>(work: () => Promise<T>) {
      await daemon.stop();
      return work().finally(async () => (daemon = await waitForPort(startDaemon(command), port)));
    },
  };
}

async function startDovecot(folder: string, options: DovecotOptions) {
  const { uid, gid } = systemUser('nobody');
  await mkdir(`${folder}/mail`);
  await chown(`${folder}/mail`, uid, gid);
  const passwords = MAIL_ACCOUNTS.map((address) => `${address}:{PLAIN}${MAIL_PASSWORD}\n`);
  await writeFile(`${folder}/passwords`, passwords.join(''));
  await writeFile(`${folder}/dovecot.conf`, dovecotConfig(folder, options));
  return restartable(
    [findProgram('dovecot')!, '-F', '-c', `${folder}/dovecot.conf`],
    options.imapPort,
  );
}

async function startPostfix(folder: string, port: number) {
  const config = `${folder}/postfix`;
  await mkdir(config);
  await mkdir(`${folder}/queue`);
  await writeFile(`${config}/main.cf`, postfixConfig(folder));
  await writeFile(`${config}/master.cf`, postfixServices(port));
  // This makes the queue's folders. The master is then run directly, since `postfix start` detaches.
  await run('postfix', '-c', config, 'check');
  const programs = await run('postconf', '-c', config, '-h', 'daemon_directory');
  return restartable([path.join(programs, 'master'), '-c', config], port);
}

async function withImap<T>(port: number, user: string, work: (imap: ImapFlow) => Promise<T>) {
  const auth = { user, pass: MAIL_PASSWORD };
  const imap = new ImapFlow({
    host: HOST,
    port,
    secure: false,
    doSTARTTLS: false,
    auth,
    logger: false,
  });
  await imap.connect();
  return work(imap).finally(() => imap.logout());
}

async function readInbox(imap: ImapFlow): Promise<ParsedMail[]> {
  const { exists } = await imap.mailboxOpen('INBOX', { readOnly: true });
  const messages = exists ? await imap.fetchAll('1:*', { source: true }) : [];
  return Promise.all(messages.map((message) => simpleParser(message.source!)));
}

async function makeCertificate(folder: string): Promise<void> {
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=imap.corp.test'.split(' ');
  const files = ['-keyout', `${folder}/key.pem`, '-out', `${folder}/certificate.pem`];
  await run('openssl', ...request, '-addext', `subjectAltName=IP:${HOST}`, ...files);
}

async function fillMaildir(maildir: string, messages: Iterable<string>): Promise<void> {
  for (const part of ['cur', 'new', 'tmp']) await mkdir(`${maildir}/${part}`, { recursive: true });
  // Dovecot numbers new files by the time in their names.
  let time = 1_700_000_000;
  for (const raw of messages) await writeFile(`${maildir}/cur/${time++}.test:2,`, raw);
  await run('chown', '-R', 'nobody:nogroup', maildir);
}

async function findInMaildir(maildir: string, text: string): Promise<string> {
  for (const name of await readdir(`${maildir}/cur`)) {
    const file = `${maildir}/cur/${name}`;
    if ((await readFile(file, 'utf8')).includes(text)) return file;
  }
  throw new Error(`No message holds ${text}`);
}

/** A throw-away Dovecot. Use under `needs('mail')`. */
export async function startImapServer({
  tls,
  withoutIdle,
}: { tls?: boolean; withoutIdle?: boolean } = {}): Promise<ImapServer & { folder: string }> {
  // Not the user's own temporary folder: socket paths must be short, and open to the servers' users.
  const folder = await mkdtemp('/tmp/hrm-mail-');
  await chmod(folder, 0o755);
  if (tls) await makeCertificate(folder);
  const [imapPort, tlsPort] = await Promise.all([freePort(), tls ? freePort() : undefined]);
  const dovecot = await startDovecot(folder, { imapPort, tlsPort, withoutIdle });

  return {
    folder,
    host: HOST,
    imapPort,
    tls: tlsPort ? { port: tlsPort, certificateFile: `${folder}/certificate.pem` } : undefined,
    password: MAIL_PASSWORD,
    accounts: MAIL_ACCOUNTS,
    async deliver(address, raw) {
      await withImap(imapPort, address, (imap) => imap.append('INBOX', raw));
    },
    fill: (address, messages) => fillMaildir(`${folder}/mail/${address}`, messages),
    async damage(address, text) {
      const file = await findInMaildir(`${folder}/mail/${address}`, text);
      await chmod(file, 0);
      return () => chmod(file, 0o600);
    },
    inbox: (address) => withImap(imapPort, address, readInbox),
    waitForMail(address, matches = () => true) {
      return eventually(`mail to ${address}`, async () =>
        (await withImap(imapPort, address, readInbox)).find(matches),
      );
    },
    async setUidValidity(address, uidValidity) {
      const update = ['mailbox', 'update', '-u', address, '--uid-validity', String(uidValidity)];
      await run('doveadm', '-c', `${folder}/dovecot.conf`, ...update, 'INBOX');
    },
    whileStopped: dovecot.whileStopped,
    async stop() {
      await dovecot.stop();
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** A throw-away Dovecot, and a Postfix that delivers to it. Use under `needs('mail')`. */
export async function startMailServers(): Promise<MailServers> {
  const imap = await startImapServer();
  const smtpPort = await freePort();
  const postfix = await startPostfix(imap.folder, smtpPort);
  return {
    ...imap,
    smtpPort,
    whileStopped: (work) => postfix.whileStopped(() => imap.whileStopped(work)),
    stop: () => postfix.stop().then(imap.stop),
  };
}
