import { and, eq } from 'drizzle-orm';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { findRolesByUser, mayActOn, PERMISSION_FOR } from '@/hrmserver/platform/accounts/policy';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Report } from '@/hrmserver/platform/imports/run';
import type { Text } from '@/lib/common/locale';
import { isFirstUser } from '@/lib/common/permissions';
import { STAFF_COLUMNS } from '../import/columns';
import { makePlan } from '../import/make-plan';
import type { Plan } from '../import/plan';
import type { Found } from './entries';
import { ldapAccounts } from './tables';

export interface Link {
  account: Account;
  link: typeof ldapAccounts.$inferSelect;
}

export interface SyncPlan {
  plan: Plan;
  /** By row number. */
  found: Map<number, Found>;
  links: Link[];
  disable: Account[];
  enable: Account[];
  warnings: Text[];
}

const TITLES = new Map(STAFF_COLUMNS.map(({ key, title }) => [key, title]));

function skipped({ dn }: Found, { zh, en }: Text): Text {
  return { zh: `已跳过 ${dn}：${zh}`, en: `Skipped ${dn}: ${en}` };
}

/** Ties each entry to the account that it made, even under a new name, and drops the doubtful. */
async function match(
  caller: SignedIn,
  found: Found[],
  links: Link[],
  warnings: Text[],
): Promise<Found[]> {
  const [first] = await caller.db.select().from(users).where(eq(users.id, 1));
  const byEntry = new Map(links.map((one) => [one.link.entryId, one.account]));
  const byLogin = new Map(links.map((one) => [one.account.loginName.toLowerCase(), one]));
  const present = new Set(found.map(({ entryId }) => entryId));
  const seen = new Set<string>();
  const doubtAbout = ({ entryId, cells }: Found): Text | undefined => {
    if (!entryId || seen.has(entryId))
      return { zh: '唯一标识缺失或重复', en: 'Its unique id is missing or repeated' };
    seen.add(entryId);
    if (byEntry.has(entryId)) return undefined;
    const login = cells.loginName?.normalize('NFKC').toLowerCase() ?? '';
    if (login === first?.loginName.toLowerCase())
      return { zh: '第一个账号不参与同步', en: 'The first account is never synced' };
    const holder = byLogin.get(login);
    // A newcomer who is given a leaver's login name must not get their record and roles with it.
    if (holder && (holder.account.status === 'disabled' || present.has(holder.link.entryId))) {
      return {
        zh: '该登录名属于目录中的另一个人',
        en: "Its login name is that of another entry's account",
      };
    }
    return undefined;
  };
  return found.flatMap((person) => {
    const doubt = doubtAbout(person);
    if (doubt) warnings.push(skipped(person, doubt));
    return doubt ? [] : [{ ...person, userId: byEntry.get(person.entryId)?.id }];
  });
}

/**
 * A directory is not ours to correct, so one bad value stops nothing: it is left out, or its person
 * is, and the rest is planned again. Each round drops something, so this ends.
 */
async function planSound(
  caller: SignedIn,
  people: Found[],
  report: Report,
  warnings: Text[],
): Promise<Plan> {
  const plan = await makePlan(caller, people, report);
  if (plan.people.every(({ faults }) => faults.length === 0)) return plan;
  const rest = people.flatMap((person, at) => {
    const cells = { ...person.cells };
    for (const { key, text } of plan.people[at]?.faults ?? []) {
      const title = TITLES.get(key) ?? text;
      if (key === 'loginName' || key === 'name' || !person.cells[key]) {
        warnings.push(
          skipped(person, { zh: `${title.zh}：${text.zh}`, en: `${title.en}: ${text.en}` }),
        );
        return [];
      }
      cells[key] = undefined;
      warnings.push({
        zh: `${cells.loginName ?? person.dn} 的${title.zh}未同步：${text.zh}`,
        en: `${title.en} of ${cells.loginName ?? person.dn} is left out: ${text.en}`,
      });
    }
    return [{ ...person, cells }];
  });
  return planSound(caller, rest, report, warnings);
}

/** Those whom the caller could enable or disable on the accounts screen. */
async function withinRights(
  { db, user }: SignedIn,
  accounts: Account[],
  warnings: Text[],
): Promise<Account[]> {
  const inScope = await db
    .select({ id: users.id })
    .from(users)
    .innerJoin(
      ldapAccounts,
      and(eq(ldapAccounts.userId, users.id), peopleInScope(user, PERMISSION_FOR.setStatus)),
    );
  const reached = new Set(inScope.map(({ id }) => id));
  const roles = await findRolesByUser(
    db,
    accounts.map(({ id }) => id),
  );
  return accounts.filter(({ id, loginName }) => {
    if (reached.has(id) && mayActOn(user, 'setStatus', { id, roles: roles.get(id) ?? [] }))
      return true;
    warnings.push({
      zh: `您无权停用或启用 ${loginName}`,
      en: `You may not disable or enable ${loginName}`,
    });
    return false;
  });
}

export async function planSync(
  caller: SignedIn,
  { found, isWhole }: { found: Found[]; isWhole: boolean },
  report: Report,
): Promise<SyncPlan> {
  const warnings: Text[] = [];
  const links = await caller.db
    .select({ account: users, link: ldapAccounts })
    .from(ldapAccounts)
    .innerJoin(users, eq(users.id, ldapAccounts.userId))
    .orderBy(users.id);
  const plan = await planSound(
    caller,
    await match(caller, found, links, warnings),
    report,
    warnings,
  );

  // Someone who was skipped is still in the directory.
  const entryIds = new Set(found.map(({ entryId }) => entryId));
  const logins = new Set(found.map(({ cells }) => cells.loginName?.toLowerCase()));
  const isGone = ({ account, link }: Link): boolean =>
    !entryIds.has(link.entryId) && !logins.has(account.loginName.toLowerCase());
  const isTrusted = isWhole && plan.people.length > 0 && !entryIds.has('');
  if (!isTrusted) {
    warnings.unshift({
      zh: '目录的答复为空或不完整，因此不会停用任何人',
      en: "The directory's reply is empty or incomplete, so nobody is disabled",
    });
  }
  const gone = links.filter(
    (one) =>
      isTrusted && one.account.status === 'active' && !isFirstUser(one.account.id) && isGone(one),
  );
  const now = caller.clock.now();
  const back = links.filter(
    ({ account, link }) =>
      link.isDisabledBySync &&
      account.status === 'disabled' &&
      entryIds.has(link.entryId) &&
      !(account.accessEndsAt && account.accessEndsAt <= now),
  );
  return {
    plan,
    links,
    warnings,
    found: new Map(found.map((person) => [person.number, person])),
    disable: await withinRights(
      caller,
      gone.map(({ account }) => account),
      warnings,
    ),
    enable: await withinRights(
      caller,
      back.map(({ account }) => account),
      warnings,
    ),
  };
}
