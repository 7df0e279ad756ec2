import type * as z from 'zod';
import { findKindId, submit } from '@/hrmserver/features/approvals/public';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, stale } from '@/hrmserver/platform/refusal';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { dayAfter } from '@/lib/common/days';
import { marksOf, sizeOfSeal } from '@/lib/common/page-marks';
import { factsOfUse } from '@/lib/contract/seal-words';
import type { askForSeal } from '@/lib/contract/seals';
import { findUploaded, hashOf, inspect } from './documents';
import { findActive } from './find-seals';
import { ORIGINAL_FILE, SEAL, SEAL_USE } from './policy';
import { seals, uses, type Seal, type Use } from './tables';

type Input = z.output<typeof askForSeal.request>;
type Placing = Pick<Use, 'pages' | 'isSigned' | 'spots' | 'straddle'>;

const LONGEST_LOAN_DAYS = 90;
const UNPLACED: Placing = { pages: [], isSigned: false, spots: [], straddle: null };

async function requireUsable({ db, user }: SignedIn, seal: Seal, { type }: Input): Promise<void> {
  if (!seal.isOn)
    throw badValue('sealId', { zh: '这枚印章已停用', en: 'That seal is no longer in use' });
  if (type === 'pdf' && !seal.preview)
    throw badValue('sealId', {
      zh: '这枚印章没有电子图样',
      en: 'That seal has no picture, so it cannot stamp a PDF',
    });
  if ((await findActive(db, seal.keeperIds)).every((id) => id === user.id))
    throw badValue('sealId', {
      zh: '这枚印章没有别的保管人可以为您办理，请联系印章管理员',
      en: 'That seal has no other keeper to act for you; ask a manager of seals',
    });
}

async function placingOf(
  caller: SignedIn,
  input: Input,
  seal: Seal,
  file?: StoredFile,
): Promise<Placing> {
  const { spots, straddle = null } = input;
  if (!file)
    throw badValue('url', { zh: '请上传要盖章的 PDF', en: 'Upload the PDF that is to be stamped' });
  if (spots.length === 0 && straddle === null)
    throw badValue('spots', { zh: '请在文件上放置印章', en: 'Place the seal on the document' });
  const { pages, isSigned } = await inspect(caller, file);
  if (spots.some(({ page }) => page > pages.length))
    throw badValue('spots', {
      zh: `这个文件只有 ${pages.length} 页`,
      en: `The document ends at page ${pages.length}`,
    });
  if (straddle !== null && pages.length < 2)
    throw badValue('spots', {
      zh: '只有一页的文件不能盖骑缝章',
      en: 'A cross-page seal needs two pages or more',
    });
  const cramped = marksOf(pages, sizeOfSeal(seal), { spots, straddle }).find(
    ({ page, width, height }) => {
      const room = pages[page - 1];
      return !room || room.width < width || room.height < height;
    },
  );
  if (cramped)
    throw badValue('spots', {
      zh: `第 ${cramped.page} 页比印章还小`,
      en: `Page ${cramped.page} is smaller than the seal`,
    });
  return { pages, isSigned, spots, straddle };
}

function dueDateOf({ clock }: SignedIn, { dueDate }: Input): string {
  if (dueDate && dueDate >= clock.today() && dueDate <= dayAfter(clock.today(), LONGEST_LOAN_DAYS))
    return dueDate;
  throw badValue('dueDate', {
    zh: `归还日期应在今后 ${LONGEST_LOAN_DAYS} 天内`,
    en: `It must come back within ${LONGEST_LOAN_DAYS} days from today`,
  });
}

/** Nothing else writes a use's file or positions, and this runs only with a submission. */
export async function ask(caller: SignedIn, input: Input): Promise<number> {
  const { db, user, blobs } = caller;
  const { type, sealId, title, counterparty, note, url } = input;
  const seal = await requireRow(db, seals, SEAL, sealId);
  await requireUsable(caller, seal, input);
  const file = url && type !== 'loan' ? await findUploaded(caller, url) : undefined;
  const row = {
    ...{ type, sealId, title, counterparty, note },
    ...(type === 'pdf' ? await placingOf(caller, input, seal, file) : UNPLACED),
    userId: user.id,
    copies: type === 'paper' ? input.copies : 1,
    dueDate: type === 'loan' ? dueDateOf(caller, input) : null,
    originalHash: file ? await hashOf(await blobs.read(file.blob)) : '',
  };
  const values = { ...factsOfUse(input, seal), hash: row.originalHash };
  return submit(
    caller,
    { ...input, values, kindId: await findKindId(db, SEAL_USE) },
    async (tx, id) => {
      const now = await lockRow(tx, seals, SEAL, { id: sealId });
      if (now.version !== seal.version || now.preview !== seal.preview) throw stale();
      await tx
        .insert(uses)
        .values({ ...row, id })
        .onConflictDoUpdate({ target: uses.id, set: row });
      await setFilesOf(tx, caller, { kind: ORIGINAL_FILE, id }, file ? [file] : []);
    },
  );
}
