import { and, count, eq, gt, inArray } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import {
  EXPORT_BATCH,
  inBatches,
  spreadsheetResponse,
} from '@/hrmserver/platform/http/spreadsheet';
import { groupBy } from '@/lib/common/group-by';
import { nameOfCategory } from '@/lib/contract/claim-rules';
import { STATE_NAMES, TYPE_NAMES } from '@/lib/contract/claim-words';
import type { ClaimFilter } from '@/lib/contract/claims';
import { matching, readRows, type ClaimRow } from './find-claims';
import { categories, claims, lines, type Line } from './tables';

export const exportAction: AuditAction = {
  name: 'claim.export',
  label: { zh: '导出报销明细', en: 'Exported claims' },
};

/** An advance has no line. What is of the whole claim stands on one row, so that columns add up. */
interface Row {
  claim: ClaimRow;
  line?: Line;
  categoryName?: string;
  hasTotals: boolean;
}

type Column = [
  zh: string,
  en: string,
  width: number,
  value: (row: Row) => string | null | undefined,
];

const columnsFor = ({ locale }: SignedIn): Column[] => [
  ['单号', 'Number', 12, ({ claim }) => claim.number],
  ['类型', 'Type', 10, ({ claim }) => TYPE_NAMES[claim.type][locale]],
  ['申请人', 'Claimant', 12, ({ claim }) => claim.userName],
  ['部门', 'Department', 16, ({ claim }) => claim.deptName],
  ['法人主体', 'Legal entity', 28, ({ claim }) => claim.entityName],
  ['事由', 'Purpose', 28, ({ claim }) => claim.title],
  ['提交日期', 'Submitted', 12, ({ claim }) => claim.createDate.slice(0, 10)],
  ['状态', 'Status', 12, ({ claim }) => STATE_NAMES[claim.state][locale]],
  ['类别', 'Category', 14, ({ categoryName }) => categoryName],
  ['费用日期', 'Date', 12, ({ line }) => line?.day],
  ['说明', 'Description', 28, ({ line }) => line?.description],
  ['发票代码', 'Invoice code', 14, ({ line }) => line?.invoiceCode],
  ['发票号码', 'Invoice number', 24, ({ line }) => line?.invoiceNo],
  ['申报金额', 'Claimed', 12, ({ claim, line }) => (line ?? claim).amount],
  [
    '核准金额',
    'Approved',
    12,
    ({ claim, line }) => (isLive(claim) ? (line ?? claim).approved : ''),
  ],
  ['核减原因', 'Reason for cut', 24, ({ line }) => line?.cutReason],
  ['冲抵借款', 'From advances', 12, ({ claim, hasTotals }) => (hasTotals ? claim.offset : '')],
  ['应付金额', 'Payable', 12, ({ claim, hasTotals }) => (hasTotals ? claim.payable : '')],
  ['付款日期', 'Paid on', 12, ({ claim }) => claim.paidOn],
];

const isLive = ({ payState }: ClaimRow): boolean => payState !== null && payState !== 'void';

export async function exportLines(caller: SignedIn, filter: ClaimFilter): Promise<Response> {
  const { db, locale } = caller;
  const where = await matching(caller, filter);
  const inCategory = filter.categoryId ? eq(lines.categoryId, filter.categoryId) : undefined;
  const names = new Map(
    (await db.select().from(categories)).map((one) => [one.id, nameOfCategory(one)[locale]]),
  );
  const { total } = only(
    await db
      .select({ total: count() })
      .from(claims)
      .leftJoin(lines, eq(lines.claimId, claims.id))
      .where(and(where, inCategory)),
  );

  const readAfter = async (last?: Row): Promise<Row[]> => {
    const isNext = and(where, gt(claims.id, last?.claim.id ?? 0));
    const next = db.select({ id: claims.id }).from(claims).where(isNext).orderBy(claims.id);
    const ids = (await next.limit(EXPORT_BATCH)).map(({ id }) => id);
    const some = await readRows(caller, ids);
    const found = await db
      .select()
      .from(lines)
      .where(and(inArray(lines.claimId, ids), inCategory))
      .orderBy(lines.place);
    const byClaim = groupBy(found, ({ claimId }) => claimId);
    return some.flatMap((claim) =>
      (byClaim.get(claim.id) ?? [undefined]).map((line, at) => ({
        claim,
        line,
        categoryName: line && names.get(line.categoryId),
        hasTotals: at === 0 && !inCategory && isLive(claim),
      })),
    );
  };
  const response = await spreadsheetResponse(
    caller,
    { total, batches: inBatches(readAfter) },
    {
      name: { zh: '报销明细', en: 'Claims' },
      columns: columnsFor(caller).map(([zh, en, width, value]) => ({
        title: { zh, en },
        width,
        value: (row) => value(row) ?? '',
      })),
    },
  );
  await audit(db, caller, exportAction, { target: String(total) });
  return response;
}
