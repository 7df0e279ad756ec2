import type { BuiltInKind } from '@/hrmserver/features/approvals/public';
import type { Text } from '@/lib/common/locale';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_TERM_LABELS,
  isCertificate,
  type ContractKind,
} from '@/lib/contract/contract-words';
import { CERTIFICATE_FORM_PATH, CONTRACT_FORM_PATH } from '@/lib/contract/contracts';
import type { Contract } from './tables';

type Field = BuiltInKind['form'][number];

const field = (
  key: string,
  type: 'text' | 'paragraph' | 'date' | 'number',
  { zh, en }: Text,
): Field => ({ key, type, label: zh, labelEn: en });

function oneOf(...kinds: ContractKind[]): Field {
  const optionsEn = kinds.map((kind) => CONTRACT_KIND_NAMES[kind]);
  const options = optionsEn.map(({ zh }) => zh);
  return { key: 'type', type: 'choice', label: '类型', labelEn: 'Type', options, optionsEn };
}

const person = field('person', 'text', { zh: '员工', en: 'Person' });
const last = [
  field('entityName', 'text', CONTRACT_TERM_LABELS.entityName),
  field('note', 'paragraph', { zh: '说明', en: 'Note' }),
  field('warning', 'paragraph', { zh: '提醒', en: 'Warning' }),
  field('hash', 'text', { zh: '文件 SHA-256', en: "The file's SHA-256" }),
];
const term = [
  person,
  oneOf('labour', 'internship'),
  field('startDate', 'date', CONTRACT_TERM_LABELS.startDate),
  field('endDate', 'date', CONTRACT_TERM_LABELS.endDate),
  field('postName', 'text', CONTRACT_TERM_LABELS.postName),
  field('probationMonths', 'number', CONTRACT_TERM_LABELS.probationMonths),
  ...last,
];
const byManager = (): unknown[] => [{ key: 'manager', type: 'approver', by: 'manager' }];

interface Kind extends BuiltInKind {
  /** Its requests' pages are under this. */
  path: string;
}

/** No form has a wage: a request's values are read by everyone on its route. */
export const REQUEST_KINDS = {
  new: {
    key: 'contract',
    name: { zh: '合同签订', en: 'New contract' },
    sort: 71,
    path: '/contract/auditDetails',
    applyPath: CONTRACT_FORM_PATH,
    form: term,
    flow: byManager,
  },
  change: {
    key: 'contractChange',
    name: { zh: '合同变更', en: 'Change of contract' },
    sort: 72,
    path: '/changeContract/auditDetails',
    applyPath: `${CONTRACT_FORM_PATH}/change`,
    form: [
      person,
      field('changed', 'text', { zh: '变更条款', en: 'What changes' }),
      field('startDate', 'date', { zh: '生效日期', en: 'Takes effect' }),
      ...last,
    ],
    flow: byManager,
  },
  renewal: {
    key: 'contractRenewal',
    name: { zh: '合同续签', en: 'Renewal of contract' },
    sort: 73,
    path: '/renewalContract/auditDetails',
    applyPath: `${CONTRACT_FORM_PATH}/renewal`,
    form: term,
    flow: byManager,
  },
  certificate: {
    key: 'certificate',
    name: { zh: '开具证明', en: 'Certificate' },
    sort: 70,
    path: '/contract/auditDetails',
    applyPath: CERTIFICATE_FORM_PATH,
    form: [person, oneOf('employment', 'leaving'), ...last],
    flow: (role) => [{ key: 'hr', type: 'approver', by: 'role', ids: role('hr') }],
  },
} satisfies Record<string, Kind>;

export function requestKindOf({ kind, parentId }: Contract): Kind {
  if (isCertificate(kind)) return REQUEST_KINDS.certificate;
  if (kind === 'amendment') return REQUEST_KINDS.change;
  return parentId ? REQUEST_KINDS.renewal : REQUEST_KINDS.new;
}
