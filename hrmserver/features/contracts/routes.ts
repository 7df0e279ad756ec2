import { and, lt, type SQL } from 'drizzle-orm';
import { pageFrom, type PageRequest } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import {
  EXPORT_BATCH,
  inBatches,
  spreadsheetResponse,
} from '@/hrmserver/platform/http/spreadsheet';
import type { Text } from '@/lib/common/locale';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_STATUS_NAMES,
  CONTRACT_TERM_LABELS as LABELS,
} from '@/lib/contract/contract-words';
import {
  deleteContract,
  exportContracts,
  getContract,
  getContractForm,
  listContracts,
  listOwnContracts,
  listUncovered,
  previewContract,
  saveContract,
  sealContract,
  submitContract,
} from '@/lib/contract/contracts';
import type { Page } from '@/lib/contract/fields';
import { deleteDraft, readForm, saveDraft } from './drafts';
import { countRows, matching, readRows, type ContractRow } from './find';
import { isShownToSubject } from './policy';
import { readContract } from './read';
import { seal } from './sealing';
import { previewDraft, submitDraft } from './submit';
import { contracts } from './tables';
import { readUncovered } from './watch';

type Column = [title: Text, width: number, value: (row: ContractRow) => string];

const columnsFor = ({ locale }: SignedIn): Column[] => [
  [{ zh: '合同编号', en: 'Contract number' }, 18, (row) => row.number],
  [{ zh: '姓名', en: 'Name' }, 14, (row) => row.userName],
  [{ zh: '合同类型', en: 'Type' }, 20, (row) => CONTRACT_KIND_NAMES[row.kind][locale]],
  [LABELS.entityName, 34, (row) => row.entityName],
  [LABELS.postName, 18, (row) => row.postName],
  [LABELS.startDate, 12, (row) => row.startDate],
  [LABELS.endDate, 12, (row) => row.lastDay],
  [{ zh: '状态', en: 'Status' }, 14, (row) => CONTRACT_STATUS_NAMES[row.status][locale]],
];

const pageWhere = async (
  caller: SignedIn,
  where: SQL | undefined,
  asked: PageRequest,
): Promise<Page<ContractRow>> =>
  pageFrom(await readRows(caller, where, asked), await countRows(caller, where), asked);

export const contractRoutes: Route[] = [
  handle(listContracts, (caller) =>
    pageWhere(caller, matching(caller, caller.input), caller.input),
  ),
  handle(listOwnContracts, (caller) =>
    pageWhere(caller, isShownToSubject(caller.user.id), caller.input),
  ),
  handle(listUncovered, (caller) => readUncovered(caller, caller.input)),
  handle(getContract, (caller) => readContract(caller, caller.input)),
  handle(getContractForm, (caller) => readForm(caller, caller.input)),
  handle(saveContract, async (caller) => ({ id: await saveDraft(caller, caller.input) })),
  handle(deleteContract, (caller) => deleteDraft(caller, caller.input.id)),
  handle(submitContract, async (caller) => ({
    requestId: await submitDraft(caller, caller.input),
  })),
  handle(sealContract, (caller) => seal(caller, caller.input.id)),

  handle(previewContract, async (caller) => ({
    pdf: Buffer.from(await previewDraft(caller, caller.input.id)).toString('base64'),
  })),

  handle(exportContracts, async (caller) => {
    const where = matching(caller, caller.input);
    const batches = inBatches<ContractRow>((last) =>
      readRows(caller, and(where, last && lt(contracts.id, last.id)), {
        page: 1,
        limit: EXPORT_BATCH,
      }),
    );
    return spreadsheetResponse(
      caller,
      { total: await countRows(caller, where), batches },
      {
        name: { zh: '合同', en: 'Contracts' },
        columns: columnsFor(caller).map(([title, width, value]) => ({ title, width, value })),
      },
    );
  }),
];
