import type { BuiltInKind } from '@/hrmserver/features/approvals/public';
import type { BuiltInDictionary } from '@/hrmserver/platform/dictionaries/install';
import { NEW_PURCHASE_PATH, PURCHASE_CATEGORY } from '@/lib/contract/purchase';

const IT_GOODS = 'IT 设备与软件';

/** Their values are words, since a flow's conditions show them. They stay when a label changes. */
export const categories: BuiltInDictionary = {
  type: PURCHASE_CATEGORY,
  name: { zh: '采购类别', en: 'Purchase category' },
  entries: [
    { zh: '办公用品', en: 'Office supplies' },
    { zh: IT_GOODS, en: 'IT equipment and software' },
    { zh: '办公家具', en: 'Furniture' },
    { zh: '服务', en: 'Services' },
    { zh: '其他', en: 'Other' },
  ].map((label) => ({ value: label.zh, label })),
};

const above = (value: string): object[] => [{ fact: 'total', operator: 'gt', value }];

/** `total` is its only money, so that no flow can branch on an amount that an overrun leaves as it was. */
export const purchaseKind: BuiltInKind = {
  key: 'purchase',
  name: { zh: '采购申请', en: 'Purchase' },
  sort: 40,
  applyPath: NEW_PURCHASE_PATH,
  form: [
    { key: 'title', type: 'text', label: '采购事项', labelEn: 'Subject' },
    { key: 'total', type: 'money', label: '金额', labelEn: 'Amount' },
    { key: 'overrun', type: 'paragraph', label: '超支', labelEn: 'Overrun' },
    { key: 'similar', type: 'paragraph', label: '提醒', labelEn: 'Warning' },
    { key: 'category', type: 'text', label: '类别', labelEn: 'Category' },
    { key: 'reason', type: 'paragraph', label: '用途', labelEn: 'Purpose' },
    { key: 'similarTo', type: 'paragraph', label: '同类采购', labelEn: 'Similar to' },
    { key: 'supplier', type: 'text', label: '供应商', labelEn: 'Supplier' },
    { key: 'neededBy', type: 'date', label: '期望到货', labelEn: 'Needed by' },
    {
      key: 'lines',
      type: 'table',
      label: '明细',
      labelEn: 'Lines',
      columns: [
        { key: 'item', type: 'text', label: '品名', labelEn: 'Item' },
        { key: 'spec', type: 'text', label: '规格', labelEn: 'Spec' },
        { key: 'quantity', type: 'number', label: '数量', labelEn: 'Quantity' },
        { key: 'unitPrice', type: 'text', label: '单价', labelEn: 'Unit price' },
      ],
    },
    {
      key: 'quotes',
      type: 'table',
      label: '报价',
      labelEn: 'Quotes',
      columns: [
        { key: 'supplier', type: 'text', label: '供应商', labelEn: 'Supplier' },
        { key: 'amount', type: 'text', label: '报价', labelEn: 'Quoted' },
      ],
    },
    { key: 'files', type: 'file', label: '报价单', labelEn: 'Quote files' },
    { key: 'soleReason', type: 'paragraph', label: '单一来源理由', labelEn: 'Sole supplier' },
  ],
  flow(role) {
    const finance = { type: 'approver', by: 'role', ids: role('finance') };
    return [
      { key: 'manager', type: 'approver', by: 'manager' },
      {
        key: 'what',
        type: 'branch',
        branches: [
          {
            key: 'forIt',
            conditions: [{ fact: 'category', operator: 'eq', value: IT_GOODS }],
            steps: [{ key: 'it', type: 'approver', by: 'role', ids: role('it') }],
          },
          { key: 'other', steps: [] },
        ],
      },
      {
        key: 'size',
        type: 'branch',
        branches: [
          {
            key: 'large',
            conditions: above('20000'),
            steps: [
              { key: 'financeFirst', ...finance },
              { key: 'ceo', type: 'approver', by: 'ceo' },
            ],
          },
          { key: 'middling', conditions: above('2000'), steps: [{ key: 'finance', ...finance }] },
          { key: 'small', steps: [] },
        ],
      },
    ];
  },
};
