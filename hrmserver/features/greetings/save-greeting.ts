import { eq } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { forbidden } from '@/hrmserver/platform/refusal';
import { fileUrl, findFilesOf } from '@/hrmserver/platform/storage/files';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import { isFirstUser } from '@/lib/common/permissions';
import { checkGreeting, type CheckedGreeting, type GreetingForm } from './check-greeting';
import { GREETING, GREETING_TEXT, showGreetings } from './find-greetings';
import { greetingGroups, greetings, type Greeting } from './tables';

export const WHAT = { zh: '祝福', en: 'greeting' };

const LOGGED_CONTENT_LENGTH = 500;

export const greetingActions = editActions(
  'greeting',
  { ...WHAT, en: 'a greeting' },
  {
    title: { zh: '标题', en: 'Title' },
    abstractText: { zh: '摘要', en: 'Summary' },
    content: { zh: '内容', en: 'Text' },
    excuteTime: { zh: '执行时间', en: 'Sent at' },
    groupNames: { zh: '通知群', en: 'Groups' },
  },
);

async function asLogged(tx: Tx, caller: SignedIn, row: Greeting): Promise<Record<string, string>> {
  const shown = only(await showGreetings({ ...caller, db: tx }, [row]));
  return asText({ ...shown, content: [...row.content].slice(0, LOGGED_CONTENT_LENGTH).join('') });
}

async function lockChangeable(
  tx: Tx,
  { user }: SignedIn,
  which: { id: number; version?: number },
): Promise<Greeting> {
  const row = await lockRow(tx, greetings, WHAT, which);
  if (!isFirstUser(row.userId) || isFirstUser(user.id)) return row;
  throw forbidden({
    zh: '管理员添加的祝福只能由管理员修改或删除',
    en: 'Only the first administrator can change or delete a greeting that they added',
  });
}

/** Stores everything over the greeting's row, and resolves to that row. */
async function store(
  tx: Tx,
  caller: SignedIn,
  { id, version }: { id: number; version: number },
  { values, groups, pictures, picturesInText }: CheckedGreeting,
): Promise<Greeting> {
  await tx.delete(greetingGroups).where(eq(greetingGroups.greetingId, id));
  if (groups.length > 0) {
    await tx
      .insert(greetingGroups)
      .values(groups.map((group) => ({ greetingId: id, groupId: group.id })));
  }
  if (pictures) await setFilesOf(tx, caller, { kind: GREETING, id }, pictures);

  await setFilesOf(tx, caller, { kind: GREETING_TEXT, id }, [...picturesInText.values()]);
  const copies = (await findFilesOf(tx, GREETING_TEXT, [id], 'attachment')).get(id) ?? [];
  let { content } = values;
  for (const [mark, { blob }] of picturesInText) {
    content = content.replaceAll(mark, fileUrl(only(copies.filter((copy) => copy.blob === blob))));
  }
  return only(
    await tx
      .update(greetings)
      .set({ ...values, content, version })
      .where(eq(greetings.id, id))
      .returning(),
  );
}

export async function addGreeting(caller: SignedIn, form: GreetingForm): Promise<{ id: number }> {
  const checked = await checkGreeting(caller, form);
  const values = { ...checked.values, userId: caller.user.id, createdAt: caller.clock.now() };
  return caller.db.transaction(async (tx) => {
    const added = only(await tx.insert(greetings).values(values).returning());
    const row = await store(tx, caller, added, checked);
    await audit(tx, caller, greetingActions.add, {
      target: row.title,
      after: await asLogged(tx, caller, row),
    });
    return { id: row.id };
  });
}

export async function changeGreeting(
  caller: SignedIn,
  form: GreetingForm & { id: number; version?: number },
): Promise<void> {
  const keepsPictures = form.updateFileFlag !== undefined && !Number(form.updateFileFlag);
  const checked = await checkGreeting(
    caller,
    keepsPictures ? { ...form, storageList: undefined } : form,
  );
  await caller.db.transaction(async (tx) => {
    const old = await lockChangeable(tx, caller, form);
    const before = await asLogged(tx, caller, old);
    const row = await store(tx, caller, { id: old.id, version: old.version + 1 }, checked);
    await audit(tx, caller, greetingActions.change, {
      target: row.title,
      before,
      after: await asLogged(tx, caller, row),
    });
  });
}

export function removeGreeting(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const old = await lockChangeable(tx, caller, { id });
    await audit(tx, caller, greetingActions.remove, {
      target: old.title,
      before: await asLogged(tx, caller, old),
    });
    await tx.delete(greetings).where(eq(greetings.id, id));
    for (const kind of [GREETING, GREETING_TEXT]) await setFilesOf(tx, caller, { kind, id }, []);
  });
}
