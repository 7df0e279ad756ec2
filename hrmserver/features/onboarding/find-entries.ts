import { and, desc, eq, gt, inArray, isNull, like, lte, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { findByIdNumber, nameTerms, posts } from '@/hrmserver/features/organisation/public';
import { contains, mapPage, readPage } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import { describeFile } from '@/hrmserver/platform/storage/files';
import { numberAfter } from '@/lib/common/number-after';
import { hasPermission } from '@/lib/common/permissions';
import { maskNumber } from '@/lib/common/personal-numbers';
import { WAGES } from '@/lib/contract/job-terms';
import {
  ENTRY_ACTIONS,
  type entry as shownEntry,
  type listEntries,
} from '@/lib/contract/onboarding';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { findDocuments, kindOf } from './documents';
import { ENTRY, formOf, inScope, stateOf, termsOf, UNDER_WAY, WITH_THE_HIRE } from './entries';
import { findUnopened } from './join';
import { freeLoginName, loginNameOf } from './suggestions';
import { entries, type Entry } from './tables';

type Query = z.output<typeof listEntries.request>;
type Shown = z.output<typeof shownEntry>;

function hasState({ clock }: SignedIn, state: Query['state']): SQL | undefined {
  if (state === 'all') return undefined;
  if (state === undefined) return isNull(entries.endedAt);
  if (state === 'expired')
    return and(inArray(entries.state, WITH_THE_HIRE), lte(entries.linkExpiresAt, clock.now()));
  const isLive = WITH_THE_HIRE.includes(state) ? gt(entries.linkExpiresAt, clock.now()) : undefined;
  return and(eq(entries.state, state), isLive);
}

export async function findEntryPage(
  caller: SignedIn,
  query: Query,
): Promise<z.output<typeof listEntries.reply>> {
  const { db, user, clock } = caller;
  const where = and(
    inScope(db, user),
    hasState(caller, query.state),
    contains(query.keyword, entries.name, entries.email, entries.mobile),
  );
  const rows = db
    .select({ entry: entries, deptName: departments.name, postName: posts.name })
    .from(entries)
    .leftJoin(departments, eq(departments.id, entries.deptId))
    .leftJoin(posts, eq(posts.id, entries.postId))
    .where(where)
    .orderBy(query.state ? desc(entries.startDate) : entries.startDate, entries.id);
  return mapPage(await readPage(rows, db.$count(entries, where), query), ({ entry, ...names }) => ({
    ...entry,
    deptName: names.deptName ?? '',
    postName: names.postName ?? '',
    state: stateOf(caller, entry),
    createDate: clock.format(entry.createdAt),
  }));
}

async function suggest({ db, user }: SignedIn, name: string): Promise<Shown['suggested']> {
  const wanted = loginNameOf(name);
  const alike = await db
    .select({ loginName: users.loginName })
    .from(users)
    .where(like(sql`lower(${users.loginName})`, `${wanted}%`));
  const loginName =
    wanted &&
    freeLoginName(
      wanted,
      alike.map((one) => one.loginName),
    );
  const [last] = await db
    .select({ staffNo: users.staffNo })
    .from(users)
    .where(sql`${users.staffNo} ~ '[0-9]$'`)
    .orderBy(desc(sql`length(${users.staffNo})`), desc(users.staffNo))
    .limit(1);
  const domain = user.email.split('@')[1];
  return {
    loginName,
    staffNo: last ? numberAfter(last.staffNo) : '',
    email: loginName && domain ? `${loginName}@${domain}` : '',
  };
}

/** A draft is the new hire's own until they send it. */
export const isSent = (entry: Entry): boolean =>
  entry.consentAt !== null && !entry.isPurged && !WITH_THE_HIRE.includes(entry.state);

export async function readEntry(caller: SignedIn, id: number): Promise<Shown> {
  const { db, user, clock } = caller;
  const [entry] = await db
    .select()
    .from(entries)
    .where(and(eq(entries.id, id), inScope(db, user)));
  if (!entry) throw notFound(ENTRY);
  const { state } = entry;
  const terms = await nameTerms(db, termsOf(caller, entry), hasPermission(user, [WAGES]));
  const form = isSent(entry) ? formOf(caller, entry) : undefined;
  const isUnderWay = UNDER_WAY.includes(state);
  const known = form && isUnderWay ? await findByIdNumber(db, caller, form.idNumber) : undefined;
  const permitted = {
    edit: isUnderWay,
    resend: WITH_THE_HIRE.includes(state) || (await findUnopened(db, entry)) !== undefined,
    return: state === 'submitted' || state === 'approved',
    approve: state === 'submitted',
    join: state === 'approved' && hasPermission(user, [STAFF_PERMISSIONS.add]),
    end: isUnderWay,
    reveal: Boolean(form?.idNumber) && hasPermission(user, [STAFF_PERMISSIONS.reveal]),
  };
  return {
    ...entry,
    terms,
    deptName: terms.deptName,
    postName: terms.postName,
    state: stateOf(caller, entry),
    createDate: clock.format(entry.createdAt),
    linkExpiresAt: clock.format(entry.linkExpiresAt),
    consentDate: clock.format(entry.consentAt),
    form: form && {
      ...form,
      idNumber: maskNumber(form.idNumber),
      bankAccount: maskNumber(form.bankAccount),
    },
    documents: form
      ? (await findDocuments(db, id)).map((file) => ({ ...describeFile(file), kind: kindOf(file) }))
      : [],
    known: known && {
      ...known.account,
      leaveDate: known.leaveDate ?? '',
      hasLeft: (known.account.accessEndsAt ?? Infinity) <= clock.now(),
    },
    suggested:
      form && permitted.join ? (known?.account ?? (await suggest(caller, form.name))) : undefined,
    actions: ENTRY_ACTIONS.filter((action) => permitted[action]),
  };
}
