import { isNull } from 'drizzle-orm';
import pLimit from 'p-limit';
import { ofMailAccount } from '@/hrmserver/platform/doctor/finding';
import type { Hooks } from '@/hrmserver/platform/hooks';
import { checkSmtp } from '@/hrmserver/platform/mailer/smtp';
import type { Finding } from '@/lib/common/server-process';
import { checkImap } from '../sync/imap';
import { mailboxes, type Mailbox } from '../tables';

const AT_A_TIME = 5;
/** It sets how long a silent server is waited for. */
const settings = { mailPollSeconds: 5 };

/** Signs in to each mailbox's servers. Those that work are only counted. */
export const examineMailboxes: Hooks['examine'] = async ({ db, cipher }) => {
  async function look({ address, imap, smtp }: Mailbox): Promise<Finding[]> {
    const tried = [
      imap && (['IMAP', await checkImap({ cipher, settings }, imap)] as const),
      smtp && (['SMTP', await checkSmtp(cipher, smtp)] as const),
    ];
    return tried.flatMap((one) =>
      one ? ofMailAccount(`${address} (${one[0]})`, 'Mailboxes', one[1]) : [],
    );
  }
  const inTurn = pLimit(AT_A_TIME);
  const all = await db.select().from(mailboxes).where(isNull(mailboxes.removedAt));
  const found = (await Promise.all(all.map((mailbox) => inTurn(look, mailbox)))).flat();
  const faults = found.filter(({ verdict }) => verdict !== 'ok');
  const note = `Signed in to ${found.length - faults.length} of ${found.length} accounts`;
  return faults.length < found.length
    ? [{ verdict: 'ok', subject: 'Mailboxes', note }, ...faults]
    : faults;
};
