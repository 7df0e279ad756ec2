/** What a keeper does once a use has been approved. */
import { buffer } from 'node:stream/consumers';
import { and, eq } from 'drizzle-orm';
import { numberOf } from '@/hrmserver/features/approvals/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { settle } from '@/hrmserver/platform/messages/tell';
import { workOnPdf } from '@/hrmserver/platform/pdf/pdf';
import { refused } from '@/hrmserver/platform/refusal';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { releaseBytes } from '@/hrmserver/platform/storage/discard';
import { attachFiles, type NewFile } from '@/hrmserver/platform/storage/files';
import { marksOf, sizeOfSeal } from '@/lib/common/page-marks';
import { USE_STATE_NAMES } from '@/lib/contract/seal-words';
import type { KeeperState } from '@/lib/contract/seals';
import { findCertificate } from './certificates';
import { findFileOf, hashOf } from './documents';
import { findActive } from './find-seals';
import { impressionOf } from './ink';
import { keyOfNews, tellOfUse } from './news';
import { ORIGINAL_FILE, requireKeeper, RESULT_FILE, SEAL, USE } from './policy';
import { pictures, seals, uses, type Seal, type Use } from './tables';

export const movedAction: AuditAction = {
  name: 'seal.use',
  label: { zh: '办理用印', en: 'Handled the use of a seal' },
  fields: {
    state: { zh: '状态', en: 'Status' },
    resultHash: { zh: '盖章文件的 SHA-256', en: 'SHA-256 of the stamped file' },
    voidReason: { zh: '原因', en: 'Reason' },
  },
};

interface Held {
  use: Use;
  seal: Seal;
}

/** Under the seal's row, so that its uses and its turning off take turns. */
function withSeal(
  caller: SignedIn,
  id: number,
  change: (tx: Tx, held: Held) => Promise<void>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { sealId } = await requireRow(tx, uses, USE, id);
    const seal = await lockRow(tx, seals, SEAL, { id: sealId });
    await change(tx, { seal, use: await requireRow(tx, uses, USE, id) });
  });
}

export async function move(
  tx: Tx,
  caller: SignedIn,
  { use, seal }: Held,
  change: Partial<Use> & { state: KeeperState },
): Promise<void> {
  const { state, resultHash, voidReason } = change;
  await tx.update(uses).set(change).where(eq(uses.id, use.id));
  await audit(tx, caller, movedAction, {
    target: `${seal.name} (${numberOf(use.id)})`,
    before: { state: use.state ?? '' },
    after: { state, resultHash, voidReason },
  });
  await settle(tx, caller, keyOfNews(use.id, 'ready'));
  const [{ zh, en }, why] = [USE_STATE_NAMES[state], voidReason ? ` · ${voidReason}` : ''];
  const told = use.userId === caller.user.id || use.areaPath ? [] : [use.userId];
  await tellOfUse(tx, caller, told, use, { cause: state, zh: zh + why, en: en + why });
}

/** False for a use that has been carried out already. */
export async function isDue(
  db: Db,
  { user, clock }: SignedIn,
  { use, seal }: Held,
): Promise<boolean> {
  requireKeeper(user, seal.keeperIds, use.userId);
  if (use.doneAt) return false;
  if (use.state !== 'ready')
    throw refused({
      zh: '这个申请没有获批，或已作废',
      en: 'That request has not been approved, or is void',
    });
  if (!seal.isOn) throw refused({ zh: '这枚印章已停用', en: 'That seal is no longer in use' });
  if (use.type === 'pdf') return true;
  if ((await db.$count(uses, and(eq(uses.sealId, seal.id), eq(uses.state, 'out')))) > 0)
    throw refused({ zh: '这枚印章已借出，还没有归还', en: 'That seal is out on loan' });
  if (
    use.dueDate &&
    (use.dueDate < clock.today() || (await findActive(db, [use.userId])).length === 0)
  )
    throw refused({
      zh: '已过归还日期，或申请人已离职',
      en: 'Its day to come back has passed, or its borrower has left',
    });
  return true;
}

interface Stamped {
  file: NewFile;
  resultHash: string;
  signedAs: string;
}

export interface Impressed extends Omit<Stamped, 'file'> {
  bytes: Uint8Array;
}

export async function stampBytes(
  caller: SignedIn,
  { use, seal }: Held,
  original: Uint8Array,
): Promise<Impressed> {
  const { db, cipher, clock } = caller;
  const { png } = only(await db.select().from(pictures).where(eq(pictures.sealId, seal.id)));
  const certificate = await findCertificate(caller, seal.entityId);
  const bytes = await workOnPdf('id', 'stamp', {
    bytes: original,
    picture: await impressionOf(
      Buffer.from(cipher.decrypt(png), 'base64'),
      cipher.digest(`seal-use:${use.id}`),
    ),
    marks: marksOf(use.pages, sizeOfSeal(seal), use),
    signature: certificate && {
      certificate,
      reason: `${seal.name} ${numberOf(use.id)}`,
      time: clock.now(),
    },
  });
  return { bytes, resultHash: await hashOf([bytes]), signedAs: certificate?.subject ?? '' };
}

async function stampPdf(caller: SignedIn, held: Held): Promise<Stamped> {
  const { db, blobs } = caller;
  const original = await findFileOf(db, ORIGINAL_FILE, held.use.id);
  const given = original && (await buffer(await blobs.read(original.blob)));
  if (!original || !given || (await hashOf([given])) !== held.use.originalHash)
    throw refused({
      zh: '存储的文件与获批的文件不一致，不能盖章',
      en: 'The stored file is not the one that was approved, so it cannot be stamped',
    });
  const { bytes, ...result } = await stampBytes(caller, held, given);
  return {
    ...result,
    file: {
      key: randomKey(),
      blob: await blobs.put(bytes),
      name: `${original.name.replace(/\.pdf$/i, '')}-已盖章.pdf`,
      mediaType: 'application/pdf',
      size: bytes.length,
      purpose: 'attachment',
    },
  };
}

function requireOwnUse({ areaPath }: Use): void {
  if (areaPath)
    throw refused({
      zh: '这份文件须在它自己的页面办理',
      en: 'That document is handled on its own page',
    });
}

/** The file is made outside any transaction. Of two keepers at once, one's is kept and the other's dropped. */
export async function carryOut(caller: SignedIn, id: number): Promise<void> {
  const { db, clock, user } = caller;
  const use = await requireRow(db, uses, USE, id);
  requireOwnUse(use);
  const seen = { use, seal: await requireRow(db, seals, SEAL, use.sealId) };
  if (!(await isDue(db, caller, seen))) return;
  const { file, ...result }: Partial<Stamped> =
    use.type === 'pdf' ? await stampPdf(caller, seen) : {};
  await withSeal(caller, id, async (tx, held) => {
    if (!(await isDue(tx, caller, held))) return;
    if (file) await attachFiles(tx, caller, { kind: RESULT_FILE, id }, [file]);
    const state = use.type === 'loan' ? 'out' : 'stamped';
    await move(tx, caller, held, { ...result, state, keeperId: user.id, doneAt: clock.now() });
  }).finally(() => releaseBytes(caller, file ? [file.blob] : []));
}

export function takeBack(caller: SignedIn, id: number): Promise<void> {
  return withSeal(caller, id, async (tx, held) => {
    const { use, seal } = held;
    requireKeeper(caller.user, seal.keeperIds, use.userId);
    if (use.state === 'back') return;
    if (use.state !== 'out')
      throw refused({ zh: '这枚印章没有因此借出', en: 'The seal is not out for that request' });
    await move(tx, caller, held, { state: 'back', backAt: caller.clock.now() });
  });
}

export function makeVoid(caller: SignedIn, id: number, voidReason: string): Promise<void> {
  return withSeal(caller, id, async (tx, held) => {
    const { use, seal } = held;
    if (use.doneAt || use.userId !== caller.user.id)
      requireKeeper(caller.user, seal.keeperIds, use.userId);
    requireOwnUse(use);
    if (use.state === 'void') return;
    if (use.state !== 'ready' && use.state !== 'stamped')
      throw refused({
        zh: '只能作废已获批或已盖章的申请',
        en: 'Only what is approved or stamped can be voided',
      });
    await move(tx, caller, held, { state: 'void', voidReason });
  });
}
