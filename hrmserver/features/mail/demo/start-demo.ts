import { sql } from 'drizzle-orm';
import { DEMO_COMPANY, DEMO_DOMAIN } from '@/hrmserver/demo/people';
import type { Tx } from '@/hrmserver/platform/database/database';
import { installOnce, readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { MailAccount } from '@/hrmserver/platform/mailer/mail-account';
import { storeSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import { systemSender } from '@/hrmserver/platform/mailer/tables';
import type { Stop } from '@/hrmserver/platform/module';
import type { Services } from '@/hrmserver/platform/services';
import { mailboxes, mailboxMembers, mailboxProducts } from '../tables';
import { fillMailboxes } from './fill-mailboxes';
import { fillWriting } from './fill-writing';
import { CATCH_ALL_KEY, startReceiver } from './receiver';

const SHARED_MAILBOXES = [
  { key: 'personnel', name: '人事公共邮箱', senders: ['admin', 'hr'], readers: ['chu.xiaoman'] },
  { key: 'jobs', name: '招聘邮箱', senders: ['recruiter', 'hr'], readers: ['manager'] },
];

const PERSONNEL_PRODUCTS = [
  { code: 'HA 2041', name: '团体补充医疗保险' },
  { code: 'YW 3306', name: '团体意外险' },
];

export async function startMailDemo(services: Services): Promise<Stop> {
  const { db } = services;
  const { port, stop } = await startReceiver(services);
  const smtp: MailAccount = {
    host: '127.0.0.1',
    port,
    security: 'none',
    user: '',
    encryptedPassword: null,
  };
  await db.transaction((tx) => followReceiver(tx, smtp));
  await installOnce(db, 'demo:mailboxes', async (tx) => {
    await storeSystemSender(tx, { name: DEMO_COMPANY, address: `noreply@${DEMO_DOMAIN}`, smtp });
    await addMailboxes(tx, smtp);
  });
  if (!(await readFact(db, 'demo:mail'))) {
    await fillMailboxes(services);
    await writeFact(db, 'demo:mail', 'installed');
  }
  await installOnce(db, 'demo:writing', (tx) => fillWriting(tx, services));
  return stop;
}

/** The receiver has a new port at each start. Accounts that used the last one move with it. */
async function followReceiver(tx: Tx, smtp: MailAccount): Promise<void> {
  const last = await readFact(tx, 'demo:smtp');
  for (const table of last ? [mailboxes, systemSender] : []) {
    await tx
      .update(table)
      .set({ smtp })
      .where(sql`${table.smtp} = ${last}::text::jsonb`);
  }
  await writeFact(tx, 'demo:smtp', JSON.stringify(smtp));
}

async function addMailboxes(tx: Tx, smtp: MailAccount): Promise<void> {
  const people = await tx.select().from(users).orderBy(users.id);
  const all = [
    ...SHARED_MAILBOXES.map((shared) => ({
      ...shared,
      address: `${shared.key}@${DEMO_DOMAIN}`,
      senderName: `${DEMO_COMPANY}${shared.key === 'personnel' ? '人力资源部' : '招聘组'}`,
      smtp,
    })),
    {
      key: CATCH_ALL_KEY,
      name: '外发邮件（演示）',
      address: `catch-all@${DEMO_DOMAIN}`,
      senders: [],
      readers: ['admin', 'hr', 'recruiter'],
    },
    ...people.map(({ loginName, name, email }) => ({
      key: loginName.replace('.', '_'),
      name: `${name}的邮箱`,
      address: email,
      senderName: name,
      smtp,
      senders: [loginName],
      readers: [],
    })),
  ];
  for (const { senders, readers, ...values } of all) {
    const mailbox = only(await tx.insert(mailboxes).values(values).returning());
    if (mailbox.key === 'personnel') {
      await tx
        .insert(mailboxProducts)
        .values(PERSONNEL_PRODUCTS.map((product) => ({ ...product, mailboxId: mailbox.id })));
    }
    const named: string[] = [...senders, ...readers];
    await tx.insert(mailboxMembers).values(
      people
        .filter(({ loginName }) => named.includes(loginName))
        .map(({ id, loginName }) => ({
          mailboxId: mailbox.id,
          userId: id,
          maySend: named.indexOf(loginName) < senders.length,
        })),
    );
  }
}
