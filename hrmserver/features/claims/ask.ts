import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, requests, submit } from '@/hrmserver/features/approvals/public';
import { findPayable, payByClaim, releaseClaim } from '@/hrmserver/features/purchase/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { findFilesAt } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { dayAfter } from '@/lib/common/days';
import { exceeds, sumOf, withSign } from '@/lib/common/money';
import { claimFacts, isOver, nameOfCategory } from '@/lib/contract/claim-rules';
import type { submitAdvance, submitClaim } from '@/lib/contract/claims';
import { findOutstanding } from './advances';
import { findClaimant, findEntities, findOwnCategories } from './claimant';
import { publishChange } from './news';
import { readLines, type ReadLine } from './rules/lines';
import { refusalOfLines, storeLines } from './store-lines';
import { claims, settings, type Claim } from './tables';

type ClaimInput = z.output<typeof submitClaim.request>;

const LONGEST_ADVANCE_DAYS = 366;
const LARGEST_CLAIM = '999999999.99';

/** The one asked for, or the claimant's employer, or the only one that there is. */
async function entityFor(
  { db, user }: SignedIn,
  asked: number | null | undefined,
): Promise<Pick<Claim, 'entityId' | 'entityName' | 'entityCode'>> {
  const all = await findEntities(db);
  const wanted = asked ?? (await findClaimant(db, user.id)).entityId;
  const entity = all.find(({ id }) => (wanted ? id === wanted : all.length === 1));
  if (!entity && (wanted || all.length > 0))
    throw badValue('entityId', { zh: '请选择法人主体', en: 'Choose a legal entity' });
  return {
    entityId: entity?.id ?? null,
    entityName: entity?.name ?? '',
    entityCode: entity?.code ?? '',
  };
}

async function storeClaim(tx: Tx, row: typeof claims.$inferInsert): Promise<void> {
  await tx.insert(claims).values(row).onConflictDoUpdate({ target: claims.id, set: row });
  await publishChange(tx, [row]);
}

async function checkedLines(caller: SignedIn, input: ClaimInput): Promise<ReadLine[]> {
  const { db, clock, user } = caller;
  const [returned] = await db
    .select({ createdAt: requests.createdAt })
    .from(requests)
    .where(and(eq(requests.id, input.id ?? 0), eq(requests.applicantId, user.id)));
  const { lines, faults } = readLines(input.lines, {
    categories: await findOwnCategories(db, await findClaimant(db, user.id)),
    today: clock.today(),
    claimedOn: clock.format(returned?.createdAt ?? clock.now()).slice(0, 10),
    maxAgeDays: only(await db.select().from(settings)).maxAgeDays,
  });
  if (faults.length > 0) throw refusalOfLines(faults);
  return lines;
}

async function requireOwnAdvances({ db, user }: SignedIn, advanceIds: number[]): Promise<void> {
  const own = await findOutstanding(db, user.id);
  if (advanceIds.every((id) => own.some((advance) => advance.id === id))) return;
  throw badValue('advanceIds', {
    zh: '所选借款不是您的，或已经结清',
    en: 'That advance is not yours, or has been settled',
  });
}

async function linkPurchase(
  tx: Tx,
  userId: number,
  claimId: number,
  { purchaseId, amount }: { purchaseId?: number | null; amount: string },
): Promise<Claim['purchase']> {
  await releaseClaim(tx, claimId);
  if (!purchaseId) return null;
  const { number, title, amount: cost } = await payByClaim(tx, userId, purchaseId, claimId);
  if (!exceeds(amount, cost)) return { id: purchaseId, number, title, amount: cost };
  throw badValue('purchaseId', {
    zh: `报销金额不能超过这次采购的 ${withSign(cost)}`,
    en: `The claim cannot exceed the ${withSign(cost)} that the purchase cost`,
  });
}

export async function claimExpenses(caller: SignedIn, input: ClaimInput): Promise<number> {
  const { db, user } = caller;
  const { title, note, advanceIds, purchaseId } = input;
  const lines = await checkedLines(caller, input);
  const amount = sumOf(lines.map((line) => line.amount));
  if (exceeds(amount, LARGEST_CLAIM))
    throw badValue('lines', { zh: '合计须小于 10 亿元', en: 'The total must be below a billion' });
  const entity = await entityFor(caller, input.entityId);
  await requireOwnAdvances(caller, advanceIds);
  const files: StoredFile[][] = [];
  for (const [at, line] of lines.entries())
    files.push(
      await findFilesAt(
        caller,
        `lines.${at}.files`,
        line.files.map(({ url }) => url),
      ),
    );
  const payable = purchaseId ? await findPayable(db, user.id, input.id) : [];
  const paid = payable.find(({ id }) => id === purchaseId);

  const names = [...new Set(lines.map(({ category }) => category))].map(nameOfCategory);
  const listed = {
    zh: names.map(({ zh }) => zh).join('、'),
    en: names.map(({ en }) => en).join(', '),
  };
  const request = {
    ...input,
    kindId: await findKindId(db, 'claim'),
    values: {
      ...claimFacts(title, lines),
      entity: entity.entityName,
      purchase: paid && `${paid.number} ${paid.title}`,
      note,
    },
    labels: { 'lines.category': names, categories: [listed] },
  };
  return submit(caller, request, async (tx, id) => {
    await storeClaim(tx, {
      ...{ id, title, note, amount, advanceIds, ...entity },
      type: 'claim',
      userId: user.id,
      approved: amount,
      isOverLimit: lines.some((line) => isOver(line.amount, line.allowed)),
      purchase: await linkPurchase(tx, user.id, id, { purchaseId, amount }),
    });
    await storeLines(tx, caller, id, lines, files);
  });
}

export async function askForAdvance(
  caller: SignedIn,
  input: z.output<typeof submitAdvance.request>,
): Promise<number> {
  const { db, clock, user } = caller;
  const { title, note, amount, dueDate } = input;
  if (dueDate < clock.today() || dueDate > dayAfter(clock.today(), LONGEST_ADVANCE_DAYS))
    throw badValue('dueDate', {
      zh: '结清日期应在今后一年内',
      en: 'It must be settled within a year from today',
    });
  const entity = await entityFor(caller, input.entityId);
  const request = {
    ...input,
    kindId: await findKindId(db, 'advance'),
    values: { title, amount, dueDate, note, entity: entity.entityName },
  };
  return submit(caller, request, (tx, id) =>
    storeClaim(tx, {
      ...{ id, title, note, amount, dueDate, ...entity },
      type: 'advance',
      userId: user.id,
      approved: amount,
    }),
  );
}
