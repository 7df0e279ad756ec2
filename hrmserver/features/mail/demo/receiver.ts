import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { and, eq, sql } from 'drizzle-orm';
import { SMTPServer } from 'smtp-server';
import type { Stop } from '@/hrmserver/platform/module';
import type { Services } from '@/hrmserver/platform/services';
import { LARGEST_MAIL } from '../parsing/parse-mail';
import { isInUse } from '../policy';
import { storeMail } from '../reading/store-mail';
import { mailboxes } from '../tables';

export const CATCH_ALL_KEY = 'outside';

/** The demo's mail server, on loopback. Nothing that it takes leaves the machine. */
export async function startReceiver(services: Services): Promise<{ port: number; stop: Stop }> {
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    size: LARGEST_MAIL,
    closeTimeout: 500,
    onData(stream, { envelope }, done) {
      const addresses = envelope.rcptTo.map(({ address }) => address);
      buffer(stream)
        .then((raw) => deliverLocally(services, addresses, raw))
        .then(() => done(), done);
    },
  });
  smtp.on('error', (err) => services.log.warn({ err }, "The demo's mail server had an error"));
  const listener = smtp.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  return {
    port: (listener.address() as AddressInfo).port,
    stop: () => new Promise((resolve) => smtp.close(() => resolve())),
  };
}

/** An address that has a mailbox gets it there, and any other in the catch-all. */
async function deliverLocally(services: Services, addresses: string[], raw: Buffer): Promise<void> {
  for (const address of addresses) {
    const isAddressed = sql`lower(${mailboxes.address}) = lower(${address})`;
    const [mailbox] = await services.db
      .select({ id: mailboxes.id })
      .from(mailboxes)
      .where(and(isInUse, sql`(${isAddressed} or ${eq(mailboxes.key, CATCH_ALL_KEY)})`))
      .orderBy(sql`${isAddressed} desc`)
      .limit(1);
    if (!mailbox) throw new Error(`No mailbox takes mail for ${address}`);
    await storeMail(services, mailbox.id, { raw, isNews: true });
  }
}
