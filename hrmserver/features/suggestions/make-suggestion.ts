import { inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { discardFiles, releaseBytes, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { copyOf } from '@/hrmserver/platform/storage/files';
import { files } from '@/hrmserver/platform/storage/tables';
import { dayAfter } from '@/lib/common/days';
import type { createSuggestion } from '@/lib/contract/suggestions';
import { tellHandlers } from './announce';
import { hashOfReceipt, newReceipt, startOfToday } from './anonymity';
import { anonymousCopies, findStaged, goneFile, isStaged } from './attachments';
import { BOX, findHandlers } from './boxes';
import { SUGGESTION } from './policy';
import { boxes, suggestions, type Box } from './tables';

type Form = z.output<typeof createSuggestion.request>;

async function checkForm({ db }: SignedIn, box: Box, form: Form): Promise<void> {
  if (!box.isOn)
    throw refused({ zh: '这个意见箱已停止接收建议', en: 'This box takes no new suggestions' });
  if (form.isAnonymous && !box.allowsAnonymous) {
    throw badValue('isAnonymous', {
      zh: '这个意见箱不接收匿名建议',
      en: 'This box takes no anonymous suggestions',
    });
  }
  const { aboutIds } = form;
  if (form.isPublic && aboutIds.length > 0) {
    throw badValue('isPublic', {
      zh: '涉及具体人员的建议不能公开',
      en: 'A suggestion about a person cannot be public',
    });
  }
  if ((await db.$count(users, inArray(users.id, aboutIds))) < new Set(aboutIds).size) {
    throw badValue('aboutIds', { zh: '所选人员不存在', en: 'One of those people does not exist' });
  }
  const all = await findHandlers(db, box.id);
  if (all.length === 0)
    throw refused({ zh: '这个意见箱暂时没有处理人', en: 'This box has no handler at present' });
  if (all.every(({ id }) => aboutIds.includes(id))) {
    throw badValue('aboutIds', {
      zh: '这个意见箱的处理人都在涉及人员之列，没有人能处理。请改投其他意见箱',
      en: 'It is about every handler of this box, so nobody could read it. Use another box',
    });
  }
}

export async function makeSuggestion(
  caller: SignedIn,
  form: Form,
): Promise<{ id: number; receipt?: string }> {
  const { db, clock, user } = caller;
  const box = await requireRow(db, boxes, BOX, form.boxId);
  await checkForm(caller, box, form);
  const staged = await findStaged(caller, form.attachmentIds);
  const attached = form.isAnonymous
    ? await anonymousCopies(caller, staged)
    : staged.map((file) => copyOf(file, 'attachment'));

  const receipt = form.isAnonymous ? newReceipt() : undefined;
  const createdAt = receipt ? startOfToday(clock) : clock.now();
  const values = {
    boxId: box.id,
    title: form.title,
    content: form.content,
    aboutIds: form.aboutIds,
    visibility: form.isPublic ? ('pending' as const) : ('private' as const),
    dueDate: dayAfter(clock.today(), box.replyDays),
    createdAt,
    ...(receipt ? { receiptHash: hashOfReceipt(receipt) } : { authorId: user.id }),
  };
  const saving = db.transaction(async (tx) => {
    if ((await discardFiles(tx, isStaged(form.attachmentIds))) < staged.length) throw goneFile();
    await discardFiles(tx, isStaged(form.droppedIds));
    const added = only(await tx.insert(suggestions).values(values).returning());
    for (const file of attached) {
      await tx
        .insert(files)
        .values({ ...file, ownerKind: SUGGESTION, ownerId: added.id, createdAt });
    }
    await tellHandlers(tx, caller, added, {
      key: 'new',
      title: { zh: '收到新的建议', en: 'A new suggestion' },
    });
    return added;
  });
  const { id } = await saving.catch(async (error: unknown) => {
    await releaseBytes(
      caller,
      attached.map(({ blob }) => blob),
    );
    throw error;
  });
  await removeDiscarded(caller);
  return { id, receipt };
}
