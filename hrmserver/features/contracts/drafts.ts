import { and, eq, ne, or } from 'drizzle-orm';
import type * as z from 'zod';
import { legalEntities } from '@/hrmserver/features/organisation/public';
import { reaches } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { lastDayOf } from '@/lib/common/contract-term';
import { dayAfter } from '@/lib/common/days';
import { isCertificate, isTerm, type ContractKind } from '@/lib/contract/contract-words';
import {
  type ContractForm,
  type ContractTerms,
  type getContractForm,
} from '@/lib/contract/contracts';
import { WAGES } from '@/lib/contract/job-terms';
import { findDefaults, findSealsFor } from './defaults';
import { findPerson, type Person } from './person';
import { findForDrafter, isEditableBy, mayDraft, notYours } from './policy';
import { findHeld } from './review';
import { isOpenEndedDue } from './rules';
import {
  contractActions,
  discardOwn,
  lockContract,
  lockContracts,
  notNow,
  SCAN_FILE,
  targetOf,
  update,
} from './store';
import { contracts, forms, templates, type Contract } from './tables';
import { CONTRACT, findAmended, sealed, termsOf } from './terms';
import { blanksIn, findEditions, namesWage } from './wording';

type Asked = z.output<typeof getContractForm.request>;
type Form = z.output<typeof getContractForm.reply>;
type Start = Form['values'];

const MOST_DRAFTS = 20;
const USUAL_MONTHS = 36;

/** A change or renewal that is on its way, or the renewal that has been made. */
export async function findFollowers(db: Db, parentId: number): Promise<Contract[]> {
  const isLive = or(ne(contracts.state, 'done'), ne(contracts.kind, 'amendment'));
  return db
    .select()
    .from(contracts)
    .where(and(eq(contracts.parentId, parentId), ne(contracts.state, 'void'), isLive));
}

export function mayFollow(parent: Contract, followers: Contract[], kind: ContractKind): boolean {
  if (!isTerm(parent.kind) || parent.state !== 'done' || parent.isEndedEarly) return false;
  if (kind === 'amendment') return followers.every(({ state }) => state === 'done');
  return kind === parent.kind && parent.lastDay !== null && followers.length === 0;
}

async function requireParent(
  db: Db,
  { kind, userId, parentId }: Pick<ContractForm, 'kind' | 'userId' | 'parentId'>,
): Promise<Contract | undefined> {
  if (!parentId && kind !== 'amendment') return undefined;
  const parent = await requireRow(db, contracts, CONTRACT, parentId ?? 0);
  if (parent.userId === userId && mayFollow(parent, await findFollowers(db, parent.id), kind))
    return parent;
  throw refused({
    zh: '这份合同现在不能变更或续签：它还没有签完、已经解除或续签，或已有一项变更或续签在办理',
    en: 'That contract cannot be changed or renewed now: it is unsigned, ended or renewed, or a change or renewal of it is under way',
  });
}

async function newStart(caller: SignedIn, asked: Asked): Promise<Start> {
  const { db, cipher, clock, user } = caller;
  const { parentId } = asked;
  const followed = parentId ? await requireRow(db, contracts, CONTRACT, parentId) : undefined;
  const kind = followed && asked.kind !== 'amendment' ? followed.kind : asked.kind;
  const userId = followed?.userId ?? asked.userId ?? user.id;
  if (!(await mayDraft(caller, { kind, userId }))) throw notYours();
  const parent = await requireParent(db, { kind, userId, parentId });
  const [person, held] = [await findPerson(db, userId), await findHeld(db, userId)];
  const old = parent && (await findAmended(db, cipher, parent));
  const entityId = parent?.entityId ?? person.entityId;
  const base = {
    ...{ kind, userId, parentId, entityId },
    ...(await findDefaults(db, kind, entityId)),
    ...{ probationMonths: 0, wage: old?.wage ?? '', probationWage: '', note: '', blanks: [] },
  };
  if (old && kind === 'amendment')
    return {
      ...old,
      ...base,
      startDate: clock.today() > old.startDate ? clock.today() : old.startDate,
    };
  const free = (old ? [old.endDate] : held.map(({ lastDay }) => lastDay)).flatMap((day) =>
    day ? dayAfter(day, 1) : [],
  );
  const startDate = only([...free, old ? '' : person.hireDate || clock.today()].sort().slice(-1));
  const isOpen = kind !== 'labour' || isOpenEndedDue(startDate, person.hireDate, held);
  return {
    ...base,
    startDate,
    endDate: isOpen ? '' : lastDayOf(startDate, USUAL_MONTHS),
    deptName: person.deptName || (old?.deptName ?? ''),
    postName: person.postName || (old?.postName ?? ''),
    workplace: person.workplace || (old?.workplace ?? ''),
  };
}

export const findContractIdOf = async (db: Db, requestId: number): Promise<number> =>
  (await requireRow(db, forms, CONTRACT, requestId)).contractId;

export async function readForm(caller: SignedIn, asked: Asked): Promise<Form> {
  const { db, user, cipher } = caller;
  const id = asked.fromId ? await findContractIdOf(db, asked.fromId) : asked.id;
  const found = id ? await findForDrafter(caller, id) : undefined;
  const draft = found && (await isEditableBy(db, user, found)) ? found : undefined;
  if (asked.id && !draft) throw notNow();
  // From a request whose document has gone its way, a new one is started.
  const like = found && {
    kind: found.kind,
    userId: found.userId,
    parentId: found.kind === 'amendment' ? (found.parentId ?? undefined) : undefined,
  };
  const values: Start = draft
    ? { ...draft, ...termsOf(cipher, draft) }
    : await newStart(caller, like ?? asked);
  const { kind, userId, startDate } = values;
  const [person, seesWages] = [
    await findPerson(db, userId),
    await reaches(db, user, WAGES, userId),
  ];
  const usable = await findEditions(db, and(eq(templates.kind, kind), eq(templates.isOn, true)));
  return {
    seesWages,
    values: seesWages ? values : { ...values, wage: '', probationWage: '' },
    userName: person.name,
    isOpenEndedDue:
      kind === 'labour' &&
      isOpenEndedDue(startDate, person.hireDate, await findHeld(db, userId, draft?.id)),
    templates: usable.map((one) => ({ ...one, blanks: blanksIn(one) })),
    entities: await db.select().from(legalEntities).orderBy(legalEntities.sort, legalEntities.id),
    seals: await findSealsFor(db, kind),
  };
}

/** A certificate states the staff record, whatever its form says. */
export function certifiedTerms(
  person: Person,
  today: string,
): Partial<Contract> & { startDate: string } {
  const { deptName, postName, workplace, entityId, entityName } = person;
  return {
    ...{ deptName, postName, workplace, startDate: today },
    ...(entityId && { entityId, entityName }),
    ...{ endDate: null, lastDay: null, probationMonths: 0, wage: '', probationWage: '' },
  };
}

export function saveDraft(caller: SignedIn, form: ContractForm): Promise<number> {
  const { user, cipher, clock } = caller;
  return caller.db.transaction(async (tx) => {
    await lockContracts(tx);
    const old = form.id ? await lockContract(tx, { id: form.id }) : undefined;
    const { kind, userId, parentId = null } = old ?? form;
    if (!(await mayDraft({ user, db: tx }, { kind, userId }))) throw notYours();
    if (old) await lockContract(tx, { id: old.id, version: form.version });
    if (old && !(await isEditableBy(tx, user, old))) throw notNow();
    const parent = old
      ? parentId && (await requireRow(tx, contracts, CONTRACT, parentId))
      : await requireParent(tx, form);
    const drafts = and(eq(contracts.userId, userId), eq(contracts.state, 'draft'));
    if (!old && (await tx.$count(contracts, drafts)) >= MOST_DRAFTS)
      throw refused({
        zh: `每人最多有 ${MOST_DRAFTS} 份草稿，请先删除不用的`,
        en: `A person can have ${MOST_DRAFTS} drafts; delete those that are not needed`,
      });
    const [edition] = await findEditions(
      tx,
      and(eq(templates.id, form.templateId), eq(templates.kind, kind)),
    );
    if (!edition)
      throw badValue('templateId', {
        zh: '请选择这一类文件的模板',
        en: 'Choose a template of this kind',
      });

    const inherited = parent ? await findAmended(tx, cipher, parent) : undefined;
    const kept: Pick<ContractTerms, 'wage' | 'probationWage'> = old
      ? termsOf(cipher, old)
      : { wage: inherited?.wage ?? '', probationWage: '' };
    const { wage, probationWage } = (await reaches(tx, user, WAGES, userId)) ? form : kept;
    const entity = await requireRow(
      tx,
      legalEntities,
      { zh: '法人主体', en: 'legal entity' },
      form.entityId,
    );
    const probationMonths = kind === 'labour' ? form.probationMonths : 0;
    const { templateId, deptName, postName, workplace, startDate, note } = form;
    const row = {
      ...{ templateId, deptName, postName, workplace, startDate, note, probationMonths },
      sealId: form.sealId ?? null,
      entityId: entity.id,
      entityName: entity.name,
      endDate: form.endDate || null,
      lastDay: form.endDate || null,
      wage: sealed(cipher, wage),
      probationWage: sealed(cipher, probationMonths > 0 ? probationWage : ''),
      blanks: form.blanks.filter(({ label }) => blanksIn(edition).includes(label)),
      // Once true it stays so, since a file that was frozen earlier may name one.
      namesWage: (old?.namesWage ?? false) || namesWage(kind, edition.html),
      ...(parent &&
        parent.entityId &&
        kind === 'amendment' && { entityId: parent.entityId, entityName: parent.entityName }),
      ...(isCertificate(kind) && certifiedTerms(await findPerson(tx, userId), clock.today())),
    };
    const saved = old
      ? await update(tx, old.id, row)
      : only(
          await tx
            .insert(contracts)
            .values({ ...row, kind, userId, parentId, state: 'draft' })
            .returning(),
        );
    await audit(tx, caller, contractActions.save, { target: targetOf(saved) });
    return saved.id;
  });
}

export const isDeletable = ({ state, number, isImported }: Contract): boolean =>
  isImported || (state === 'draft' && number === null);

export async function deleteDraft(caller: SignedIn, id: number): Promise<void> {
  await findForDrafter(caller, id);
  await caller.db.transaction(async (tx) => {
    const contract = await lockContract(tx, { id });
    if (!isDeletable(contract) || (await tx.$count(contracts, eq(contracts.parentId, id))) > 0)
      throw refused({
        zh: '已编号，或有变更、续签的合同不能删除，只能作废',
        en: 'One that was numbered here, changed or renewed cannot be deleted, only made void',
      });
    await discardOwn(tx, SCAN_FILE, id);
    await tx.delete(contracts).where(eq(contracts.id, id));
    await audit(tx, caller, contractActions.remove, { target: targetOf(contract) });
  });
  await removeDiscarded(caller);
}
