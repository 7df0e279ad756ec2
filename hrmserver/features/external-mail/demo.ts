import { eq, gt, inArray, isNull, max } from 'drizzle-orm';
import { findEnabledRolesOf, rightsOf } from '@/hrmserver/platform/access/roles';
import { Clock, DAY, HOUR } from '@/hrmserver/platform/clock';
import type { Db } from '@/hrmserver/platform/database/database';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import type { Services } from '@/hrmserver/platform/services';
import { blankMark } from '@/lib/common/template-variables';
import { getNeedInfo, sendExternalMail } from '@/lib/contract/external-mail';
import { mailboxes, matchingSent, sentMails } from '../mail/public';
import { sendExternal } from './send-external';
import { startMail } from './start-mail';
import { externalMails, mailTemplates } from './tables';

const LETTERS = [
  {
    daysAgo: 9,
    templateType: 'interview',
    to: '甄示例 <zhen@candidate.example>',
    job: '后端工程师',
  },
  { daysAgo: 6, templateType: 'interview', to: '贾样本 <jia@candidate.example>', job: '产品经理' },
  { daysAgo: 3, templateType: 'offer', to: '甄示例 <zhen@candidate.example>', job: '后端工程师' },
  { daysAgo: 2, templateType: 'refusal', to: '贾样本 <jia@candidate.example>', job: '产品经理' },
  { daysAgo: 1, templateType: 'interview', to: '吴虚构 <wu@candidate.example>', job: '测试工程师' },
];

async function recruiterAt(services: Services, moment: Date): Promise<SignedIn> {
  const { db, clock } = services;
  const account = only(await db.select().from(users).where(eq(users.loginName, 'recruiter')));
  const roles = await findEnabledRolesOf(db, account.id);
  const user = { ...account, ...rightsOf(roles), roles, sessionId: 0 };
  return {
    ...services,
    clock: new Clock(clock.timeZone, () => moment),
    user,
    locale: 'zh',
    address: '',
  };
}

/** The letters are really sent, and so also arrive in the demo's catch-all mailbox. */
export async function addExternalMailDemo(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:external-mail')) return;
  const jobs = only(await db.select().from(mailboxes).where(eq(mailboxes.key, 'jobs')));
  await db.update(mailTemplates).set({ mailboxId: jobs.id }).where(isNull(mailTemplates.mailboxId));
  const [before] = await db.select({ lastId: max(messages.id) }).from(messages);

  for (const [at, { daysAgo, templateType, to, job }] of LETTERS.entries()) {
    const day = (offset: number): string =>
      clock.format(clock.after((offset - daysAgo) * DAY)).slice(0, 10);
    const moment = new Date(clock.startOf(day(0)).getTime() + (10 + at * 1.3) * HOUR);
    const caller = await recruiterAt(services, moment);
    const about = { templateType, toPerson: to };
    const { subject = '', content } = await startMail(caller, getNeedInfo.request.parse(about));
    const answers = {
      应聘职位: job,
      面试时间: `${day(2)} 14:00`,
      面试地点: '示例大厦 12 层 第二会议室',
      报到日期: day(21),
      答复期限: day(5),
    };
    const filled = (text: string): string =>
      Object.entries(answers).reduce(
        (sofar, [label, value]) => sofar.replaceAll(blankMark(label), value),
        text,
      );
    const mail = {
      ...about,
      subject: filled(subject),
      content: filled(content),
      requestKey: `demo-${at}`,
    };
    await sendExternal(caller, sendExternalMail.request.parse(mail));
  }
  // They are days old, and so no news to the catch-all's readers.
  await db.delete(messages).where(gt(messages.id, before?.lastId ?? 0));
  await writeFact(db, 'demo:external-mail', 'installed');
}

/** Makes the demo's letters to this address be about a record that was added after them. */
export async function linkDemoMail(db: Db, address: string, interviewerId: string): Promise<void> {
  const sent = db
    .select({ id: sentMails.id })
    .from(sentMails)
    .where(matchingSent(db, { toPerson: address }));
  await db.update(externalMails).set({ interviewerId }).where(inArray(externalMails.mailId, sent));
}
