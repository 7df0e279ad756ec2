import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { eventually } from '@/testing/network';
import type { Client } from './client';

type Calendar = { method: string; content: string };

export type SystemMail = Awaited<ReturnType<typeof catchSystemMail>>;

/** Sets up a system sender whose SMTP server, on loopback, takes mail for any address. */
export async function catchSystemMail(admin: Client) {
  const unread: { to: string; subject: string; text: string; calendar?: Calendar }[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData(stream, { envelope }, done) {
      simpleParser(stream).then(({ subject = '', text = '', attachments }) => {
        const part = attachments.find(({ contentType }) => contentType === 'text/calendar');
        const calendar = part && {
          method: (part.headers.get('content-type') as any).params.method,
          content: part.content.toString(),
        };
        unread.push({ to: envelope.rcptTo[0]!.address, subject, text, calendar });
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
  /** The oldest such mail that has not been read. */
  const take = (to: string, subject: string) =>
    eventually(`"${subject}" for ${to}`, () => {
      const at = unread.findIndex((mail) => mail.to === to && mail.subject.includes(subject));
      return at >= 0 && unread.splice(at, 1)[0]!;
    });
  return {
    next: async (to: string, subject: string) => (await take(to, subject)).text,
    nextCalendar: async (to: string, subject: string) => (await take(to, subject)).calendar,
    stop: () => new Promise<void>((resolve) => smtp.close(resolve)),
  };
}
