import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { eventually } from '@/testing/network';
import type { Client } from './client';

export type SystemMail = Awaited<ReturnType<typeof catchSystemMail>>;

/** Sets up a system sender whose SMTP server, on loopback, takes mail for any address. */
export async function catchSystemMail(admin: Client) {
  const unread: { to: string; subject: string; text: string }[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData(stream, { envelope }, done) {
      simpleParser(stream).then(({ subject = '', text = '' }) => {
        unread.push({ to: envelope.rcptTo[0]!.address, subject, text });
        done();
      }, done);
    },
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const { port } = smtp.server.address() as AddressInfo;
  await admin.ok('PUT /sysMailSender', {
    senderName: 'HRM',
    senderAddr: 'system@corp.test',
    smtp: { host: '127.0.0.1', port, security: 'none' },
  });
  return {
    /** The text of the oldest such mail that has not been read. */
    next: (to: string, subject: string) =>
      eventually(`"${subject}" for ${to}`, () => {
        const at = unread.findIndex((mail) => mail.to === to && mail.subject.includes(subject));
        return at >= 0 && unread.splice(at, 1)[0]!.text;
      }),
    stop: () => new Promise<void>((resolve) => smtp.close(resolve)),
  };
}
