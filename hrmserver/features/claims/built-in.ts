import { installKind, type BuiltInKind } from '@/hrmserver/features/approvals/public';
import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { OVER_LIMIT } from '@/lib/contract/claim-rules';
import type { BankColumn } from '@/lib/contract/claim-settings';
import { ADVANCE_FORM_PATH, CLAIM_FORM_PATH } from '@/lib/contract/claims';
import { categories, settings } from './tables';

const title = { key: 'title', type: 'text', label: '事由', labelEn: 'Purpose' } as const;
const entity = { key: 'entity', type: 'text', label: '法人主体', labelEn: 'Legal entity' } as const;
const note = { key: 'note', type: 'paragraph', label: '备注', labelEn: 'Note' } as const;

const approver = (key: string, by: string): object => ({ key, type: 'approver', by });
const above = (fact: string, value: string): object[] => [{ fact, operator: 'gt', value }];
const finance = (ids: string[]): object => ({ ...approver('finance', 'role'), ids });

/** A kind's key is its `type`. */
const KINDS: BuiltInKind[] = [
  {
    key: 'claim',
    name: { zh: '费用报销', en: 'Expense claim' },
    sort: 20,
    applyPath: CLAIM_FORM_PATH,
    outlivesApplicant: true,
    form: [
      title,
      {
        key: 'lines',
        type: 'table',
        label: '费用明细',
        labelEn: 'Expenses',
        columns: [
          { key: 'day', type: 'date', label: '日期', labelEn: 'Date' },
          { key: 'category', type: 'text', label: '类别', labelEn: 'Category' },
          { key: 'description', type: 'text', label: '说明', labelEn: 'Description' },
          { key: 'amount', type: 'money', label: '金额', labelEn: 'Amount' },
        ],
      },
      { key: 'categories', type: 'paragraph', label: '费用类别', labelEn: 'Categories' },
      {
        key: 'overLimit',
        type: 'choice',
        label: '费用标准',
        labelEn: 'Limits',
        options: [OVER_LIMIT.zh],
        optionsEn: [OVER_LIMIT],
      },
      entity,
      { key: 'purchase', type: 'text', label: '采购单', labelEn: 'Purchase' },
      note,
    ],
    flow: (role) => [
      approver('manager', 'manager'),
      {
        key: 'size',
        type: 'branch',
        branches: [
          {
            key: 'largest',
            conditions: above('lines.amount', '20000'),
            steps: [approver('headOfLargest', 'head'), approver('ceo', 'ceo')],
          },
          {
            key: 'large',
            conditions: above('lines.amount', '5000'),
            steps: [approver('headOfLarge', 'head')],
          },
          {
            key: 'over',
            conditions: [{ fact: 'overLimit', operator: 'eq', value: OVER_LIMIT.zh }],
            steps: [approver('headOfOver', 'head')],
          },
          { key: 'usual', steps: [] },
        ],
      },
      finance(role('finance')),
    ],
  },
  {
    key: 'advance',
    name: { zh: '借款申请', en: 'Cash advance' },
    sort: 25,
    applyPath: ADVANCE_FORM_PATH,
    form: [
      title,
      { key: 'amount', type: 'money', label: '金额', labelEn: 'Amount' },
      { key: 'dueDate', type: 'date', label: '结清日期', labelEn: 'To be settled by' },
      entity,
      note,
    ],
    flow: (role) => [
      approver('manager', 'manager'),
      {
        key: 'size',
        type: 'branch',
        branches: [
          { key: 'large', conditions: above('amount', '20000'), steps: [approver('ceo', 'ceo')] },
          { key: 'usual', steps: [] },
        ],
      },
      finance(role('finance')),
    ],
  },
];

/** No law sets these limits, so none is given: each company has its own. */
const CATEGORIES: (typeof categories.$inferInsert)[] = [
  { name: '交通', nameEn: 'Travel' },
  { name: '住宿', nameEn: 'Lodging', unit: 'night' },
  { name: '业务招待', nameEn: 'Entertaining', unit: 'person' },
  { name: '办公用品', nameEn: 'Office supplies' },
  { name: '通讯', nameEn: 'Telephone' },
  { name: '出差补贴', nameEn: 'Daily allowance', unit: 'day', needsInvoice: false },
  { name: '其他', nameEn: 'Other' },
];

const BANK_COLUMNS: [string, BankColumn['field']][] = [
  ['序号', 'sequence'],
  ['收款人户名', 'payeeName'],
  ['收款账号', 'account'],
  ['开户行', 'bankName'],
  ['金额', 'amount'],
  ['用途', 'memo'],
];

export async function installClaims(services: Services): Promise<void> {
  for (const kind of KINDS) await installKind(services, kind);
  await installOnce(services.db, 'claims:settings', async (tx) => {
    await tx.insert(categories).values(CATEGORIES.map((one, at) => ({ ...one, sort: at * 10 })));
    const bankColumns = BANK_COLUMNS.map(([heading, field]) => ({ heading, field, text: '' }));
    await tx.insert(settings).values({ maxAgeDays: 365, bankColumns });
  });
}
