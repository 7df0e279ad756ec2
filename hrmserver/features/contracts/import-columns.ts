import type { TemplateColumn } from '@/hrmserver/platform/imports/template';
import { CONTRACT_TERM_LABELS as LABELS } from '@/lib/contract/contract-words';

const FROM_RECORD = { zh: '留空则取自员工档案', en: 'If empty, it comes from the staff record' };

export const IMPORT_COLUMNS = [
  {
    key: 'person',
    title: { zh: '工号或登录名', en: 'Staff number or login name' },
    aliases: ['工号', '员工编号', '登录名', 'Staff number', 'Login name'],
    required: true,
    width: 18,
  },
  {
    key: 'name',
    title: { zh: '姓名', en: 'Name' },
    aliases: ['员工姓名'],
    width: 14,
    note: { zh: '填写后会与工号核对', en: 'If given, it is checked against the staff number' },
  },
  {
    key: 'number',
    title: { zh: '合同编号', en: 'Contract number' },
    aliases: ['合同号'],
    width: 18,
    note: {
      zh: '不能重复。文件名中有编号的扫描件可以批量上传',
      en: 'No two can be the same. Scans with the number in their name can be uploaded together',
    },
  },
  {
    key: 'kind',
    title: { zh: '合同类型', en: 'Type' },
    aliases: ['类型'],
    width: 14,
    note: {
      zh: '劳动合同（默认）或实习协议',
      en: 'Labour contract, if empty, or Internship agreement',
    },
  },
  {
    key: 'startDate',
    title: LABELS.startDate,
    aliases: ['合同开始日期', '起始日期', '合同起始日', '生效日期', 'Start', 'Start date'],
    required: true,
    width: 14,
  },
  {
    key: 'endDate',
    title: LABELS.endDate,
    aliases: ['合同结束日期', '终止日期', '到期日期', '合同到期日', '截止日期', 'End', 'End date'],
    required: true,
    width: 14,
    note: {
      zh: '合同有效的最后一天。无固定期限的留空，或写“无固定期限”',
      en: 'The last valid day. For an open-ended one, leave it empty or write “Open-ended”',
    },
  },
  { key: 'probationMonths', title: LABELS.probationMonths, aliases: ['试用期月数'], width: 14 },
  {
    key: 'entityName',
    title: LABELS.entityName,
    aliases: ['法人主体', '合同主体', '签约主体', 'Legal entity'],
    width: 30,
    note: FROM_RECORD,
  },
  { key: 'postName', title: LABELS.postName, aliases: ['职位'], width: 16, note: FROM_RECORD },
  { key: 'workplace', title: LABELS.workplace, width: 14, note: FROM_RECORD },
  {
    key: 'wage',
    title: LABELS.wage,
    aliases: ['月薪', '月工资'],
    width: 14,
    note: {
      zh: '月薪；实习为日薪。须有查看薪资的权限',
      en: 'A month’s, or an intern’s day’s. You need the right to see wages',
    },
  },
] as const satisfies TemplateColumn[];

export type ImportKey = (typeof IMPORT_COLUMNS)[number]['key'];

export const importTemplate = {
  name: { zh: '已有合同', en: 'Existing contracts' },
  columns: IMPORT_COLUMNS,
};
