/** What the designer and the server both need to know of a design. */
import type { Text } from '@/lib/common/locale';
import { DEPARTMENT_FACT, type Condition, type FormField, type Step } from './approval-design';

export const APPROVER_NAMES: Record<Step['by'], Text> = {
  manager: { zh: '直属上级', en: 'Manager' },
  head: { zh: '部门负责人', en: 'Department head' },
  chain: { zh: '逐级部门负责人', en: 'Chain of heads' },
  ceo: { zh: '总经理', en: 'CEO' },
  people: { zh: '指定人员', en: 'Named people' },
  role: { zh: '指定角色', en: 'A role' },
  post: { zh: '指定岗位', en: 'A post' },
  choice: { zh: '申请人自选', en: "Applicant's choice" },
};

/** Every step, each before those in its branches. */
export function allSteps(flow: Step[]): Step[] {
  return flow.flatMap((step) => [step, ...step.branches.flatMap(({ steps }) => allSteps(steps))]);
}

export function labelOf({ label, labelEn }: { label: string; labelEn?: string }): Text {
  return { zh: label, en: labelEn || label };
}

/** A stored value in both languages. One that has no English among `labels` reads the same in both. */
export function labelOfValue(value: string, labels: Text[] = []): Text {
  return { zh: value, en: labels.find(({ zh }) => zh.trim() === value)?.en || value };
}

export function optionsOf({
  options,
  optionsEn,
}: Pick<FormField, 'options' | 'optionsEn'>): Text[] {
  return options.map((option) => labelOfValue(option, optionsEn));
}

const ORDERED: Condition['operator'][] = ['gt', 'ge', 'lt', 'le', 'eq', 'ne'];
const OPERATORS_OF = {
  number: ORDERED,
  money: ORDERED,
  date: ORDERED,
  choice: ['eq', 'ne'],
  text: ['contains', 'lacks', 'eq', 'ne'],
  paragraph: ['contains', 'lacks'],
  department: ['within'],
} satisfies Record<string, Condition['operator'][]>;

/** Something that a condition can test. */
export interface Fact {
  key: string;
  label: Text;
  type: keyof typeof OPERATORS_OF;
  operators: Condition['operator'][];
  options: Text[];
}

export const isSummed = ({ type }: { type: string }): boolean =>
  type === 'number' || type === 'money';

export function factsOf(form: FormField[]): Fact[] {
  const fact = (key: string, label: Text, type: Fact['type'], options: Text[] = []): Fact => ({
    key,
    label,
    type,
    options,
    operators: OPERATORS_OF[type],
  });
  const ofFields = form.flatMap((field) => {
    const { key, type, columns } = field;
    if (type === 'person' || type === 'file') return [];
    if (type !== 'table') return fact(key, labelOf(field), type, optionsOf(field));
    return columns.filter(isSummed).map((column) => {
      const [table, { zh, en }] = [labelOf(field), labelOf(column)];
      return fact(
        `${key}.${column.key}`,
        { zh: `${table.zh}：${zh}合计`, en: `${table.en}: total ${en}` },
        column.type,
      );
    });
  });
  return [
    ...ofFields,
    fact(DEPARTMENT_FACT, { zh: '申请人部门', en: "Applicant's department" }, 'department'),
  ];
}
