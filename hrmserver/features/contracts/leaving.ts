import { and, eq, ne } from 'drizzle-orm';
import { cancelOpen } from '@/hrmserver/features/approvals/public';
import { reaches } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { dayAfter } from '@/lib/common/days';
import { isTerm } from '@/lib/contract/contract-words';
import { EDIT_CONTRACTS } from '@/lib/contract/contracts';
import { endEarly, makeVoid } from './advance';
import { findDefaults } from './defaults';
import { certifiedTerms } from './drafts';
import { findEditors, tellOf } from './news';
import { findPerson, type Person } from './person';
import { lockContracts } from './store';
import { contracts, type Contract } from './tables';

const LEFT = '员工离职';
const RECENT_DAYS = 30;

const findLive = (db: Db, userId: number): Promise<Contract[]> =>
  db
    .select()
    .from(contracts)
    .where(and(eq(contracts.userId, userId), ne(contracts.state, 'void')));

/** Without a contract here, only a recent leaver: a company may be entering those of past years. */
function isOwedCertificate(person: Person, own: Contract[], today: string): boolean {
  if (own.some(({ kind, startDate }) => kind === 'leaving' && startDate >= person.hireDate))
    return false;
  if (own.some(({ kind }) => isTerm(kind))) return true;
  return !person.isContractor && person.leaveDate >= dayAfter(today, -RECENT_DAYS);
}

/** The law wants a certificate at once, and the contracts kept (Labour Contract Law, art. 50). */
export const contractsHandOver: HandOver = {
  async describe(db, leaverId) {
    if (!(await findLive(db, leaverId)).some(({ kind }) => isTerm(kind))) return [];
    return [
      {
        zh: '合同于最后工作日结束，未签完的作废，并生成离职证明草稿',
        en: 'Their contract ends on their last day, unsigned ones become void, and a leaving certificate is drafted',
      },
    ];
  },

  async run(tx, services, { leaverId }) {
    const own = await findLive(tx, leaverId);
    const person = await findPerson(tx, leaverId);
    const isOwed = isOwedCertificate(person, own, services.clock.today());
    if (own.length === 0 && !isOwed) return;
    await lockContracts(tx);
    const { leaveDate } = person;
    for (const contract of own.filter(({ kind }) => kind !== 'leaving')) {
      const { kind, state, requestId, startDate, lastDay } = contract;
      const isSigned = state === 'done' || contract.signedHash !== '';
      if (!isSigned || (isTerm(kind) && startDate > leaveDate)) {
        await makeVoid(tx, services, contract, LEFT);
        if (requestId) await cancelOpen(tx, services, requestId, { comment: LEFT });
      } else if (isTerm(kind) && (lastDay ?? '9999') > leaveDate) {
        await endEarly(tx, services, contract, leaveDate, LEFT);
      }
    }

    if (!isOwed) return;
    const draft: typeof contracts.$inferInsert = {
      ...certifiedTerms(person, services.clock.today()),
      ...(await findDefaults(tx, 'leaving', person.entityId)),
      ...{ kind: 'leaving', state: 'draft', userId: leaverId, namesWage: false },
    };
    const certificate = only(await tx.insert(contracts).values(draft).returning());
    for (const editor of await findEditors(tx)) {
      if (await reaches(tx, editor, EDIT_CONTRACTS, leaverId))
        await tellOf(tx, services, [editor.id], certificate, {
          cause: 'drafted',
          zh: `${person.name}已离职，请核对并提交`,
          en: `${person.name} has left; check it and submit it`,
        });
    }
  },
};
