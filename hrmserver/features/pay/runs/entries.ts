import { and, eq, or, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Cipher } from '@/hrmserver/platform/cipher';
import { amongIds, insertMany } from '@/hrmserver/platform/database/bulk';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { ImportTemplate, TemplateColumn } from '@/hrmserver/platform/imports/template';
import { badValue, stale } from '@/hrmserver/platform/refusal';
import { decimalOf, readDecimal, scaled } from '@/lib/common/decimals';
import { isZero } from '@/lib/common/money';
import { line, rule } from '@/lib/contract/fields';
import { money, signedMoney } from '@/lib/contract/money';
import { importEntries, saveEntry } from '@/lib/contract/pay-runs';
import { INPUTS, PREPARE_RUNS, VARIABLE_NAMES, type RunKind } from '@/lib/contract/pay-words';
import { payActions } from '../audit-actions';
import { amountBy, checkedBy, importByPerson, type Change, type Reader } from '../import-by-person';
import { itemColumn, NOTE, WHO } from '../people/columns';
import { labelOf } from '../people/policy';
import type { Items } from '../rules/book';
import type { Entry } from '../rules/facts';
import { BONUS_APART } from '../rules/slip';
import { findItems, holdItems, itemsFrom } from '../schemes/find-book';
import { seal, unseal } from '../sealed';
import { entries, type Run } from '../tables';
import { lockToEdit, nameOfRun, prepare, requireEditable, requireRun } from './policy';
import { belongsTo, isOnRoster } from './roster';

export const NO_ENTRY: Entry = { values: {}, note: '', isLeftOut: false, isOwn: false };

function counted(most: number, step: string, zh: string, en: string): z.ZodType<string> {
  const isFit = (value = -1n): boolean =>
    value >= 0n && value <= scaled(String(most)) && value % scaled(step) === 0n;
  return line(20)
    .refine(
      (typed) => isFit(readDecimal(typed)),
      rule({ zh: `应为 0 至 ${most} 的${zh}`, en: `Must be ${en}, from 0 to ${most}` }),
    )
    .overwrite((typed) => decimalOf(readDecimal(typed) ?? 0n));
}

const HOURS = counted(400, '0.01', '小时数，最多两位小数', 'hours with two decimals at most');
const DAYS = counted(99, '0.5', '整天或半天', 'whole or half days');

export interface Field {
  /** In an entry's values. */
  key: string;
  itemKey: string;
  column: TemplateColumn;
  read: Reader<string>;
}

/** An extra run has no days worked for a formula to go by, so it takes amounts alone. */
export function fieldsOf(kind: RunKind, items: Items): Field[] {
  const inputs = INPUTS.map((key) => ({
    key,
    itemKey: key,
    column: { key, title: VARIABLE_NAMES[key], width: 18 },
    read: amountBy(key === 'leaveDays' ? DAYS : HOURS),
  }));
  const amounts = itemsFrom(items, 'entry').map((item) => ({
    key: String(item.id),
    itemKey: item.key ?? '',
    column: itemColumn(item),
    read: amountBy(item.key === BONUS_APART ? money : signedMoney),
  }));
  return [...(kind === 'regular' ? inputs : []), ...amounts];
}

export const entryTemplate: ImportTemplate = {
  name: { zh: '加班与一次性款项', en: 'Overtime and one-off amounts' },
  columns: WHO,
  moreColumns: async (db) => [
    ...fieldsOf('regular', await findItems(db)).map(({ column }) => column),
    NOTE,
  ],
};

const mayBeIn = (run: Run): SQL | undefined => or(belongsTo(run.entityId), isOnRoster(run));

export async function findEntries(
  db: Db,
  cipher: Cipher,
  runId: number,
  ids: number[],
): Promise<Map<number, Entry>> {
  const rows = await db
    .select()
    .from(entries)
    .where(and(eq(entries.runId, runId), amongIds(entries.userId, ids)));
  return new Map(rows.map(({ userId, entry }) => [userId, unseal(cipher, entry)]));
}

/** Nothing is kept of a 0, but for leave days, where it stands in for a leaver's balance. */
function merged(old: Entry, given: Partial<Entry>): Entry {
  const values = Object.entries({ ...old.values, ...given.values }).filter(
    ([key, value]) => value !== '' && (key === 'leaveDays' || !isZero(value)),
  );
  const { note = old.note, isLeftOut = old.isLeftOut } = given;
  return { ...old, values: Object.fromEntries(values), note, isLeftOut };
}

const isSame = (a: Entry, b: Entry): boolean => JSON.stringify(a) === JSON.stringify(b);

async function store(tx: Tx, caller: SignedIn, run: Run, all: Map<number, Entry>): Promise<void> {
  if (all.size === 0) return;
  await tx
    .delete(entries)
    .where(and(eq(entries.runId, run.id), amongIds(entries.userId, [...all.keys()])));
  const kept = [...all].filter(([, entry]) => !isSame({ ...entry, isOwn: false }, NO_ENTRY));
  const rows = kept.map(([userId, entry]) => ({
    ...{ runId: run.id, userId },
    entry: seal(caller.cipher, { ...entry, isOwn: entry.isOwn || userId === caller.user.id }),
    itemIds: Object.keys(entry.values).map(Number).filter(Boolean),
  }));
  await insertMany(tx, entries, rows);
  await prepare(tx, caller, run, { state: 'draft' });
}

function readValues(fields: Field[], typed: Entry['values']): Entry['values'] {
  const values = Object.entries(typed).map(([key, text]): [string, string] => {
    const field = fields.find((one) => one.key === key);
    const unknown = { fault: { zh: '这个批次不能录入这一项', en: 'That run takes no such value' } };
    const reading = !field ? unknown : text === '' ? { value: '' } : field.read(text);
    if ('fault' in reading) throw badValue(`values.${key}`, reading.fault);
    return [key, reading.value];
  });
  return Object.fromEntries(values);
}

export function enter(caller: SignedIn, input: z.output<typeof saveEntry.request>): Promise<void> {
  const { id, userId, was } = input;
  return caller.db.transaction(async (tx) => {
    const run = await lockToEdit(tx, caller, { id });
    const [person] = await tx
      .select()
      .from(users)
      .where(and(eq(users.id, userId), mayBeIn(run)));
    if (!person)
      throw badValue('userId', {
        zh: '不是该主体的员工',
        en: "Is not one of that legal entity's people",
      });
    const values = readValues(fieldsOf(run.kind, await holdItems(tx)), input.values);
    const old = (await findEntries(tx, caller.cipher, run.id, [userId])).get(userId) ?? NO_ENTRY;
    const entry = merged(old, { ...input, values });
    if (isSame(entry, old)) return;
    if (Object.entries(was).some(([key, value]) => (old.values[key] ?? '') !== value))
      throw stale();
    await store(tx, caller, run, new Map([[userId, entry]]));
    await audit(tx, caller, payActions.change, { target: `${nameOfRun(run)} ${labelOf(person)}` });
  });
}

export const entryRoutes = [
  handle(saveEntry, (caller) => enter(caller, caller.input)),

  handle(importEntries, async (caller) => {
    let run = requireEditable(
      await requireRun(caller.db, caller.user, PREPARE_RUNS, caller.input.id),
    );
    const fields = fieldsOf(run.kind, await findItems(caller.db));
    return importByPerson<Partial<Entry>>(caller, {
      target: nameOfRun(run),
      columns: [...WHO, ...fields.map(({ column }) => column), NOTE],
      where: mayBeIn(run),
      async lock(tx) {
        run = await lockToEdit(tx, caller, { id: run.id });
        if (fieldsOf(run.kind, await holdItems(tx)).length < fields.length) throw stale();
      },
      read({ get }) {
        const values = fields.flatMap(({ key, column, read }): [string, string][] => {
          const value = get(column.key, read);
          return value === undefined ? [] : [[key, value]];
        });
        const note = get(NOTE.key, checkedBy(line(200)));
        return { key: '', value: { values: Object.fromEntries(values), note } };
      },
      async merge(db, rows) {
        const ids = rows.map(({ who }) => who.id);
        const [stored, changed] = [
          await findEntries(db, caller.cipher, run.id, ids),
          new Map<number, Entry>(),
        ];
        const changes = rows.map(({ who, value }): Change => {
          const old = stored.get(who.id);
          const entry = merged(old ?? NO_ENTRY, value);
          if (isSame(entry, old ?? NO_ENTRY)) return 'unchanged';
          changed.set(who.id, entry);
          return old ? 'changed' : 'added';
        });
        return { changes, store: (tx) => store(tx, caller, run, changed) };
      },
    });
  }),
];
