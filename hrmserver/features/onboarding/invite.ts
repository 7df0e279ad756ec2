import type * as z from 'zod';
import { checkTerms, nameTerms } from '@/hrmserver/features/organisation/public';
import { audit } from '@/hrmserver/platform/audit/audit';
import { hashToken } from '@/hrmserver/platform/cipher';
import { DAY } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only, violates } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { Passes } from '@/hrmserver/platform/identity/passes';
import type { User } from '@/hrmserver/platform/identity/user';
import { queueSystemMail } from '@/hrmserver/platform/mailer/system-mail';
import { settle } from '@/hrmserver/platform/messages/tell';
import { badValue } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { BASE_PATH } from '@/lib/common/paths';
import { hasPermission } from '@/lib/common/permissions';
import { WAGES, type JobTerms } from '@/lib/contract/job-terms';
import type { invitation } from '@/lib/contract/onboarding';
import { entryActions } from './audit-actions';
import { changeEntry, ENTRY, requireState, termColumns, termsOf, UNDER_WAY } from './entries';
import { entries, ONE_ENTRY_AT_A_TIME, type Entry } from './tables';

const LINK_LIFE = 14 * DAY;

export const entryPasses = new Passes('entry');

export const keyOfSubmission = (entry: Entry): string => `entry:${entry.id}:${entry.formVersion}`;

export function explainInvited(error: unknown): never {
  if (!violates(error, ONE_ENTRY_AT_A_TIME)) throw error;
  throw badValue('email', {
    zh: '这个邮箱已有一份进行中的入职登记',
    en: 'This address already has a joining under way',
  });
}

/** The link shows the offer, so whoever may redirect it may read the wage. */
export function requireMayRedirect(user: User, terms: JobTerms | undefined): void {
  if (!terms?.wage || hasPermission(user, [WAGES])) return;
  throw badValue('email', {
    zh: '入职链接中能看到薪资，因此只有能查看薪资的人可以修改邮箱',
    en: 'The link to join shows the wage, so only someone who may see wages can change the address',
  });
}

/** Ends the earlier link. A form that has been returned says why. */
export async function mailLink(tx: Tx, services: Services, old: Entry): Promise<Entry> {
  const { clock, settings } = services;
  const entry = await changeEntry(tx, old, { linkExpiresAt: clock.after(LINK_LIFE) });
  const { id: subjectId, email, name, reason, linkExpiresAt: expiresAt } = entry;
  await entryPasses.revoke(tx, subjectId);
  const token = await entryPasses.issue(tx, { subjectId, email, expiresAt });
  const { entityName, startDate } = await nameTerms(tx, termsOf(services, entry), false);
  const until = clock.format(expiresAt).slice(0, 16);
  const isReturned = entry.state === 'returned';
  await queueSystemMail(tx, services, {
    key: `entry-link:${hashToken(token)}`,
    to: email,
    subject: isReturned
      ? { zh: '请修改入职登记表', en: 'Please correct your joining form' }
      : { zh: '请填写入职登记表', en: 'Please fill in your joining form' },
    paragraphs: [
      isReturned
        ? {
            zh: `${name}，您好！您的入职登记表需要修改：${reason}`,
            en: `Hello ${name}. Your joining form needs a change: ${reason}`,
          }
        : {
            zh: `${name}，您好！欢迎加入${entityName}，您的入职日期是 ${startDate}。请准备好身份证件和银行卡。`,
            en: `Hello ${name}, and welcome to ${entityName}. You start on ${startDate}. Please have your ID and bank card to hand.`,
          },
      {
        zh: `请在 ${until} 前打开下面的链接，用手机也可以。此前收到的链接已失效。`,
        en: `Open the link below by ${until}; a phone will do. Any earlier link no longer works.`,
      },
    ],
    link: `${settings.publicUrl}${BASE_PATH}/entryLogin?token=${token}`,
  });
  return entry;
}

/** Resolves to the entry's id. The right to invite is the caller's to check. */
export async function inviteToJoin(
  tx: Tx,
  caller: SignedIn,
  { terms, ...person }: z.output<typeof invitation>,
): Promise<number> {
  await checkTerms(tx, terms);
  const now = caller.clock.now();
  const values = {
    name: person.name,
    email: person.email,
    mobile: person.mobile,
    ...termColumns(caller, terms),
    state: 'invited' as const,
    invitedBy: caller.user.name,
    linkExpiresAt: now,
    createdAt: now,
  };
  const entry = only(await tx.insert(entries).values(values).returning().catch(explainInvited));
  await mailLink(tx, caller, entry);
  const after = { email: entry.email, startDate: entry.startDate };
  await audit(tx, caller, entryActions.invite, { target: entry.name, after });
  return entry.id;
}

export async function endJoining(
  tx: Tx,
  caller: SignedIn,
  entry: Entry,
  ending: { state: 'withdrawn' | 'noShow'; reason: string },
): Promise<void> {
  requireState(entry, UNDER_WAY);
  await changeEntry(tx, entry, { ...ending, endedAt: caller.clock.now() });
  await entryPasses.revoke(tx, entry.id);
  await settle(tx, caller, keyOfSubmission(entry));
  await audit(tx, caller, entryActions.end, { target: entry.name, after: ending });
}

/** For an offer that is taken back. It refuses once they have joined. */
export async function withdrawEntry(tx: Tx, caller: SignedIn, id: number): Promise<void> {
  const entry = await lockRow(tx, entries, ENTRY, { id });
  if (entry.state === 'withdrawn' || entry.state === 'noShow') return;
  await endJoining(tx, caller, entry, { state: 'withdrawn', reason: '' });
}
