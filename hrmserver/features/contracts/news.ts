import { and, eq, inArray } from 'drizzle-orm';
import { isQuiet, requests } from '@/hrmserver/features/approvals/public';
import { findPermitted } from '@/hrmserver/platform/access/holders';
import { findEnabledRolesOf, rightsOf } from '@/hrmserver/platform/access/roles';
import { randomToken } from '@/hrmserver/platform/cipher';
import { DAY } from '@/hrmserver/platform/clock';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { Passes } from '@/hrmserver/platform/identity/passes';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { queueSystemMail } from '@/hrmserver/platform/mailer/system-mail';
import { hasSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { BASE_PATH } from '@/lib/common/paths';
import { pathOfSigningLink } from '@/lib/contract/contract-signing';
import { EDIT_CONTRACTS, pathOfContract } from '@/lib/contract/contracts';
import { findPerson } from './person';
import { seesWagesOf } from './policy';
import { note, titleOf, type Actor } from './store';
import { contracts, type Contract } from './tables';

export const passes = new Passes('contract');

export const UNTRUSTED_EMAIL = {
  zh: '文件中有工资，而员工的邮箱此前未用于合同，只有能查看薪资的人才能把链接发往这个邮箱。员工可以在“我的合同”中办理',
  en: 'It names a wage and their address is new to their contracts, so only someone who may see wages can mail the link. They can open it under My contracts',
};

const LINK_DAYS = { signing: 14, done: 90 };

export const keyOfNews = ({ id, requestId }: Contract, cause: string): string =>
  `contract:${id}:${requestId}:${cause}`;

export async function tellOf(
  db: Db,
  services: Services,
  userIds: number[],
  contract: Contract,
  { cause, ...content }: Text & { cause: string },
): Promise<void> {
  if (isQuiet(services)) return;
  await tell(db, services, userIds, {
    content,
    key: keyOfNews(contract, cause),
    type: 'info',
    title: titleOf(contract),
    link: pathOfContract(contract.id),
  });
}

export async function findSubmitterId(db: Db, { requestId }: Contract): Promise<number> {
  const { applicantId } = requests;
  return only(
    await db
      .select({ applicantId })
      .from(requests)
      .where(eq(requests.id, requestId ?? 0)),
  ).applicantId;
}

/** Those who edit contracts, each with their roles, by which to tell whom they reach. */
export async function findEditors(db: Db): Promise<User[]> {
  const editors: User[] = [];
  const ids = await findPermitted(db, EDIT_CONTRACTS);
  for (const account of await db.select().from(users).where(inArray(users.id, ids))) {
    const roles = await findEnabledRolesOf(db, account.id);
    editors.push({ ...account, sessionId: 0, roles, ...rightsOf(roles) });
  }
  return editors;
}

/**
 * The person's address, if this user may send their wage there. One who cannot see wages could have
 * put their own in the record, so they need it to be one that the person's documents already use.
 */
export async function findTrustedEmail(db: Db, user: User, userId: number): Promise<string> {
  const { email } = await findPerson(db, userId);
  const isInUse = and(eq(contracts.userId, userId), eq(contracts.linkEmail, email));
  return (await seesWagesOf(db, user, userId)) || (await db.$count(contracts, isInUse)) > 0
    ? email
    : '';
}

/** A link to sign, or to fetch the sealed file. The mail holds no terms. False if it cannot be sent. */
export async function mailLink(tx: Tx, actor: Actor, contract: Contract): Promise<boolean> {
  const { name, email: recorded } = await findPerson(tx, contract.userId);
  const email = contract.namesWage ? contract.linkEmail : recorded;
  if (!email || isQuiet(actor) || !(await hasSystemSender(tx))) return false;
  const isDone = contract.state === 'done';
  const days = isDone ? LINK_DAYS.done : LINK_DAYS.signing;
  const token = await passes.issue(tx, {
    subjectId: contract.id,
    email,
    expiresAt: actor.clock.after(days * DAY),
  });
  const [{ zh, en }, from] = [titleOf(contract), contract.entityName];
  await queueSystemMail(tx, actor, {
    key: `contract-link:${randomToken()}`,
    to: email,
    subject: isDone
      ? { zh: `已盖章：${zh}`, en: `Sealed: ${en}` }
      : { zh: `请签署：${zh}`, en: `Please sign: ${en}` },
    paragraphs: [
      isDone
        ? {
            zh: `${name}，您好：${from}已在${zh} 上盖章。请在 ${days} 天内从下面的链接下载，并自行保存。`,
            en: `Dear ${name}, ${from} has sealed ${en}. Download it from the link below within ${days} days, and keep it.`,
          }
        : {
            zh: `${name}，您好：${from}请您阅读并签署${zh}。下面的链接 ${days} 天内有效。`,
            en: `Dear ${name}, ${from} asks you to read and sign ${en}. The link below works for ${days} days.`,
          },
    ],
    link: actor.settings.publicUrl + BASE_PATH + pathOfSigningLink(token),
  });
  if (!isDone) await note(tx, actor, contract, 'sent', { detail: email, actorName: '' });
  return true;
}
