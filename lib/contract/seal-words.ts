/** The same on screen, in a request and in an export. */
import type { Text } from '@/lib/common/locale';
import type { SealKind } from './seal-register';
import type { UseState, UseType } from './seals';

export const KIND_NAMES: Record<SealKind, Text> = {
  official: { zh: '公章', en: 'Company seal' },
  contract: { zh: '合同专用章', en: 'Contract seal' },
  finance: { zh: '财务专用章', en: 'Finance seal' },
  invoice: { zh: '发票专用章', en: 'Invoice seal' },
  hr: { zh: '人事专用章', en: 'HR seal' },
  representative: { zh: '法定代表人章', en: "Legal representative's seal" },
  other: { zh: '其他', en: 'Other' },
};

export const USE_NAMES: Record<UseType, Text> = {
  pdf: { zh: '电子文件', en: 'PDF' },
  paper: { zh: '纸质文件', en: 'Paper' },
  loan: { zh: '外借', en: 'Loan' },
};

export const USE_STATE_NAMES: Record<UseState, Text> = {
  running: { zh: '审批中', en: 'In approval' },
  returned: { zh: '已退回', en: 'Returned' },
  ready: { zh: '待保管人办理', en: 'With the keeper' },
  stamped: { zh: '已盖章', en: 'Stamped' },
  out: { zh: '已借出', en: 'On loan' },
  back: { zh: '已归还', en: 'Brought back' },
  void: { zh: '已作废', en: 'Void' },
  rejected: { zh: '已拒绝', en: 'Rejected' },
  withdrawn: { zh: '已撤回', en: 'Withdrawn' },
  cancelled: { zh: '已终止', en: 'Cancelled' },
};

interface Asked {
  type: UseType;
  title: string;
  counterparty: string;
  note: string;
  copies: number | string;
  dueDate?: string | null;
}

/** What a flow can branch on. */
export function factsOfUse(
  asked: Asked,
  seal?: { name: string; kind: SealKind },
): Record<string, unknown> {
  const { type, title, counterparty, note } = asked;
  return {
    ...{ title, counterparty, note },
    seal: seal?.name,
    kind: seal && KIND_NAMES[seal.kind].zh,
    type: USE_NAMES[type].zh,
    copies: type === 'paper' ? asked.copies : undefined,
    dueDate: type === 'loan' ? asked.dueDate : undefined,
  };
}
