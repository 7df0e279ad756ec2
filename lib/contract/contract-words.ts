/** The same on screen, in a request, in a document and in an export. */
import type { Text } from '@/lib/common/locale';

export const CONTRACT_KINDS = [
  'labour',
  'internship',
  'amendment',
  'employment',
  'leaving',
] as const;
export type ContractKind = (typeof CONTRACT_KINDS)[number];

/** It has a term, and can be changed and renewed. */
export const isTerm = (kind: ContractKind): boolean => kind === 'labour' || kind === 'internship';

/** It is sealed, and nobody signs it. */
export const isCertificate = (kind: ContractKind): boolean =>
  kind === 'employment' || kind === 'leaving';

export const CONTRACT_KIND_NAMES: Record<ContractKind, Text> = {
  labour: { zh: '劳动合同', en: 'Labour contract' },
  internship: { zh: '实习协议', en: 'Internship agreement' },
  amendment: { zh: '变更协议', en: 'Amendment' },
  employment: { zh: '在职证明', en: 'Employment certificate' },
  leaving: { zh: '离职证明', en: 'Leaving certificate' },
};

export const CONTRACT_STATUS_NAMES = {
  draft: { zh: '草稿', en: 'Draft' },
  approving: { zh: '审批中', en: 'In approval' },
  returned: { zh: '已退回', en: 'Returned' },
  signing: { zh: '待签署', en: 'To be signed' },
  sealing: { zh: '待盖章', en: 'To be sealed' },
  upcoming: { zh: '待生效', en: 'Not yet begun' },
  active: { zh: '履行中', en: 'In force' },
  expired: { zh: '已到期', en: 'Expired' },
  terminated: { zh: '已解除', en: 'Ended early' },
  done: { zh: '已完成', en: 'Completed' },
  void: { zh: '已作废', en: 'Void' },
} satisfies Record<string, Text>;
export type ContractStatus = keyof typeof CONTRACT_STATUS_NAMES;
export const CONTRACT_STATUSES = Object.keys(CONTRACT_STATUS_NAMES) as ContractStatus[];

export const CONTRACT_EVENT_NAMES = {
  imported: { zh: '导入', en: 'Imported' },
  submitted: { zh: '定稿并提交审批', en: 'Frozen and submitted' },
  approved: { zh: '批准', en: 'Approved' },
  sent: { zh: '发出签署链接', en: 'Link sent' },
  confirmed: { zh: '通过邮箱验证码确认身份', en: 'Confirmed by mailed code' },
  signed: { zh: '手写签名', en: 'Signed by hand' },
  typed: { zh: '键入姓名签名', en: 'Signed by typing the name' },
  declined: { zh: '拒绝签署', en: 'Declined' },
  recalled: { zh: '收回为草稿', en: 'Taken back to a draft' },
  sealed: { zh: '盖章', en: 'Sealed' },
  paper: { zh: '登记纸质件', en: 'Completed on paper' },
  ended: { zh: '提前解除', en: 'Ended early' },
  resumed: { zh: '恢复履行', en: 'Resumed' },
  void: { zh: '作废', en: 'Made void' },
} satisfies Record<string, Text>;
export type ContractEventKind = keyof typeof CONTRACT_EVENT_NAMES;

export const CONTRACT_TERM_LABELS = {
  entityName: { zh: '用人单位', en: 'Employer' },
  deptName: { zh: '部门', en: 'Department' },
  postName: { zh: '岗位', en: 'Post' },
  workplace: { zh: '工作地点', en: 'Workplace' },
  startDate: { zh: '开始日期', en: 'First day' },
  endDate: { zh: '结束日期', en: 'Last day' },
  probationMonths: { zh: '试用期（月）', en: 'Probation (months)' },
  wage: { zh: '工资（元）', en: 'Wage (yuan)' },
  probationWage: { zh: '试用期工资（元）', en: 'Wage in probation (yuan)' },
} satisfies Record<string, Text>;
export type ContractTermName = keyof typeof CONTRACT_TERM_LABELS;

export const AMENDABLE = ['deptName', 'postName', 'workplace', 'endDate', 'wage'] as const;

export const OPEN_ENDED: Text = { zh: '无固定期限', en: 'Open-ended' };

const [SIGNED, TERMS]: [ContractKind[], ContractKind[]] = [
  ['labour', 'internship', 'amendment'],
  ['labour', 'internship'],
];

const variable = (
  zh: string,
  en: string,
  kinds: readonly ContractKind[] = CONTRACT_KINDS,
): { label: Text; kinds: readonly ContractKind[] } => ({ label: { zh, en }, kinds });

/** What a template can name, and in which kinds. */
export const CONTRACT_VARIABLES = {
  number: variable('编号', 'Number'),
  entity: variable('用人单位', 'Employer'),
  name: variable('姓名', 'Name'),
  idNumber: variable('证件号码', 'ID number'),
  mobile: variable('手机', 'Mobile'),
  address: variable('住址', 'Address'),
  department: variable('部门', 'Department'),
  post: variable('岗位', 'Post'),
  workplace: variable('工作地点', 'Workplace'),
  hireDate: variable('入职日期', 'Hire date'),
  leaveDate: variable('离职日期', 'Leaving date', ['leaving']),
  term: variable('合同期限', 'Term', [...TERMS, 'leaving']),
  startDate: variable('开始日期', 'First day', TERMS),
  endDate: variable('结束日期', 'Last day', TERMS),
  probation: variable('试用期', 'Probation', ['labour']),
  wage: variable('工资', 'Wage', [...SIGNED, 'employment']),
  wageInCapitals: variable('工资大写', 'Wage in capitals', [...SIGNED, 'employment']),
  probationWage: variable('试用期工资', 'Wage in probation', ['labour']),
  original: variable('原合同', 'Original contract', ['amendment']),
  effectiveDate: variable('生效日期', 'Effective date', ['amendment']),
  changes: variable('变更内容', 'Table of changes', ['amendment']),
  purpose: variable('用途', 'Purpose', ['employment']),
  today: variable('定稿日期', 'Date of the text'),
  seal: variable('盖章处', 'Place for the seal'),
  signature: variable('签名处', 'Place to sign', SIGNED),
  signedOn: variable('签署日期', 'Date of signing', SIGNED),
};
export type ContractVariable = keyof typeof CONTRACT_VARIABLES;

export const variablesOf = (kind: ContractKind): { key: ContractVariable; label: Text }[] =>
  (Object.keys(CONTRACT_VARIABLES) as ContractVariable[])
    .filter((key) => CONTRACT_VARIABLES[key].kinds.includes(kind))
    .map((key) => ({ key, label: CONTRACT_VARIABLES[key].label }));
