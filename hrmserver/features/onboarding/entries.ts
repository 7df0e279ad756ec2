import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { departmentsInScope, reachesEveryone } from '@/hrmserver/platform/access/data-scope';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { notFound, refused, stale } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { entryDraft, type EntryDraft } from '@/lib/contract/entry-form';
import { ENTRY_STATE_NAMES, type EntryState } from '@/lib/contract/entry-states';
import type { JobTerms } from '@/lib/contract/job-terms';
import { MANAGE_ENTRIES } from '@/lib/contract/onboarding';
import { RESIDENT_ID } from '@/lib/contract/staff-fields';
import { entries, type Entry } from './tables';

export const ENTRY = { zh: '入职登记', en: 'new hire' };

/** The kind of record that owns a form's documents. */
export const ENTRY_FILE = 'entry';

type Stored = Entry['state'];

export const WITH_THE_HIRE: Stored[] = ['invited', 'filling', 'returned'];
export const UNDER_WAY: Stored[] = [...WITH_THE_HIRE, 'submitted', 'approved'];

export function stateOf(
  { clock }: Services,
  entry: Pick<Entry, 'state' | 'linkExpiresAt'>,
): EntryState {
  const isExpired = WITH_THE_HIRE.includes(entry.state) && entry.linkExpiresAt <= clock.now();
  return isExpired ? 'expired' : entry.state;
}

export const sealed = ({ cipher }: Services, value: JobTerms | EntryDraft): string =>
  cipher.encrypt(JSON.stringify(value));

export const termsOf = ({ cipher }: Services, row: { terms: string }): JobTerms =>
  JSON.parse(cipher.decrypt(row.terms)) as JobTerms;

export function termColumns(
  services: Services,
  terms: JobTerms,
): Pick<Entry, 'terms' | 'deptId' | 'postId' | 'startDate'> {
  const { deptId, postId, startDate } = terms;
  return { terms: sealed(services, terms), deptId, postId, startDate };
}

/** Until the first save, it holds what the company already knows. */
export function formOf({ cipher }: Services, { form, name, mobile }: Entry): EntryDraft {
  return entryDraft.parse(
    form ? JSON.parse(cipher.decrypt(form)) : { name, mobile, idType: RESIDENT_ID },
  );
}

export function inScope(db: Db, user: User): SQL {
  if (reachesEveryone(user, MANAGE_ENTRIES)) return sql`true`;
  const reached = db
    .select({ id: departments.id })
    .from(departments)
    .where(departmentsInScope(user, MANAGE_ENTRIES));
  return inArray(entries.deptId, reached);
}

export async function mayReadEntry(db: Db, user: User, id: number): Promise<boolean> {
  return (await db.$count(entries, and(eq(entries.id, id), inScope(db, user)))) > 0;
}

export function requireState(entry: Entry, states: Stored[]): void {
  if (states.includes(entry.state)) return;
  const { zh, en } = ENTRY_STATE_NAMES[entry.state];
  throw refused({
    zh: `这份入职登记的状态是“${zh}”，不能这样操作`,
    en: `This can't be done, since the form's state is “${en}”`,
  });
}

export async function lockEntry(tx: Tx, user: User, id: number): Promise<Entry> {
  const [entry] = await tx
    .select()
    .from(entries)
    .where(and(eq(entries.id, id), inScope(tx, user)))
    .for('update');
  if (!entry) throw notFound(ENTRY);
  return entry;
}

export function requireVersion(entry: Entry, version: number): void {
  if (entry.version !== version) throw stale();
}

export async function changeEntry(tx: Tx, entry: Entry, changes: Partial<Entry>): Promise<Entry> {
  return only(
    await tx
      .update(entries)
      .set({ ...changes, version: entry.version + 1 })
      .where(eq(entries.id, entry.id))
      .returning(),
  );
}

export async function findEntryStates(
  db: Db,
  services: Services,
  ids: number[],
): Promise<Map<number, EntryState>> {
  const { id, state, linkExpiresAt } = entries;
  const rows = await db.select({ id, state, linkExpiresAt }).from(entries).where(inArray(id, ids));
  return new Map(rows.map((row) => [row.id, stateOf(services, row)]));
}
