import { createReadStream } from 'node:fs';
import { and, eq, lt } from 'drizzle-orm';
import { findKindId, notInvolved } from '@/hrmserver/features/approvals/public';
import { pageFrom } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import {
  EXPORT_BATCH,
  inBatches,
  spreadsheetResponse,
} from '@/hrmserver/platform/http/spreadsheet';
import { onlyUpload } from '@/hrmserver/platform/storage/files';
import { USE_NAMES, USE_STATE_NAMES } from '@/lib/contract/seal-words';
import {
  askForSeal,
  carryOutUse,
  checkFile,
  exportUses,
  getUse,
  getUseForm,
  inspectPdf,
  listUses,
  takeSealBack,
  voidUse,
} from '@/lib/contract/seals';
import { ask } from './ask';
import { findUploaded, hashOf, inspect } from './documents';
import { findSeals } from './find-seals';
import { lookUp, matching, readUse, readUses, type UseRow } from './find-uses';
import { carryOut, makeVoid, takeBack } from './keep';
import { SEAL_USE } from './policy';
import { seals, templates, uses } from './tables';

type Column = [zh: string, en: string, width: number, value: (row: UseRow) => string];

const columnsFor = ({ locale }: SignedIn): Column[] => [
  ['单号', 'Number', 12, (row) => row.number],
  ['印章', 'Seal', 28, (row) => row.sealName],
  ['方式', 'Use', 10, (row) => USE_NAMES[row.type][locale]],
  ['文件或事由', 'Document or purpose', 30, (row) => row.title],
  ['对方', 'Other party', 24, (row) => row.counterparty],
  ['份数', 'Copies', 8, (row) => (row.type === 'paper' ? String(row.copies) : '')],
  ['申请人', 'Applicant', 12, (row) => row.userName],
  ['提交时间', 'Submitted', 20, (row) => row.createDate],
  ['状态', 'Status', 14, (row) => USE_STATE_NAMES[row.state][locale]],
  ['经办人', 'Keeper', 12, (row) => row.keeperName],
  ['盖章或借出时间', 'Stamped or lent', 20, (row) => row.doneAt],
  ['归还时间', 'Brought back', 20, (row) => row.backAt],
  ['作废原因', 'Why it is void', 24, (row) => row.voidReason],
  ['原文件 SHA-256', 'SHA-256 of the original', 66, (row) => row.originalHash],
  ['盖章文件 SHA-256', 'SHA-256 once stamped', 66, (row) => row.resultHash],
];

export const sealUseRoutes: Route[] = [
  handle(getUseForm, async (caller) => {
    const { db, user, input } = caller;
    const from = input.fromId ? await readUse(caller, input.fromId) : undefined;
    if (from && from.userId !== user.id) throw notInvolved();
    return {
      from,
      kindId: await findKindId(db, SEAL_USE),
      seals: (await findSeals(db, eq(seals.isOn, true))).list,
      templates: await db.select().from(templates).orderBy(templates.id),
    };
  }),

  handle(inspectPdf, async (caller) =>
    inspect(caller, await findUploaded(caller, caller.input.url)),
  ),
  handle(askForSeal, async (caller) => ({ id: await ask(caller, caller.input) })),
  handle(getUse, (caller) => readUse(caller, caller.input.id)),
  handle(carryOutUse, (caller) => carryOut(caller, caller.input.id)),
  handle(takeSealBack, (caller) => takeBack(caller, caller.input.id)),
  handle(voidUse, (caller) => makeVoid(caller, caller.input.id, caller.input.reason)),

  handle(checkFile, async (caller) =>
    lookUp(caller, await hashOf(createReadStream(onlyUpload(caller.uploads).path))),
  ),

  handle(listUses, async (caller) => {
    const { db, input } = caller;
    const where = matching(caller, input);
    return pageFrom(await readUses(caller, where, input), await db.$count(uses, where), input);
  }),

  handle(exportUses, async (caller) => {
    const where = matching(caller, caller.input);
    const batches = inBatches<UseRow>((last) =>
      readUses(caller, and(where, last && lt(uses.id, last.id)), { page: 1, limit: EXPORT_BATCH }),
    );
    return spreadsheetResponse(
      caller,
      { total: await caller.db.$count(uses, where), batches },
      {
        name: { zh: '用印记录', en: 'Use of seals' },
        columns: columnsFor(caller).map(([zh, en, width, value]) => ({
          title: { zh, en },
          width,
          value,
        })),
      },
    );
  }),
];
