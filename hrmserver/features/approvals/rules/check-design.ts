import { readDecimal } from '@/lib/common/decimals';
import type { Text } from '@/lib/common/locale';
import {
  DESIGN_LIMITS,
  type Branch,
  type Condition,
  type Design,
  type FormColumn,
  type FormField,
  type Step,
} from '@/lib/contract/approval-design';
import { allSteps, factsOf, isSummed, type Fact } from '@/lib/contract/approval-rules';
import { day } from '@/lib/contract/fields';

export interface Problem {
  part: 'form' | 'flow';
  at: string;
  message: Text;
}

/** The ids that exist, and for people are active, of those that a flow names. */
export type Known = Record<'people' | 'role' | 'post' | 'department', string[]>;

const hasRepeats = (keys: string[]): boolean => new Set(keys).size < keys.length;
const SAME_KEYS = { zh: '有两处使用了相同的内部标识', en: 'Two parts have the same key' };

function fieldFault(field: FormField | FormColumn): Text | undefined {
  const { label, type, options } = field;
  if (!label)
    return { zh: '字段和表格的每一列都需要名称', en: 'Each field and column needs a label' };
  if (type === 'choice' && (options.length === 0 || options.includes('') || hasRepeats(options))) {
    return { zh: `“${label}”需要互不相同的选项`, en: `“${label}” needs options, each different` };
  }
  if (field.type !== 'table') return undefined;
  if (field.columns.length === 0)
    return { zh: `“${label}”至少需要一列`, en: `“${label}” needs a column` };
  return hasRepeats(field.columns.map(({ key }) => key))
    ? SAME_KEYS
    : field.columns.map(fieldFault).find(Boolean);
}

function isSound({ fact: key, operator, value }: Condition, facts: Fact[], known: Known): boolean {
  const fact = facts.find((one) => one.key === key);
  if (!fact?.operators.includes(operator) || !value) return false;
  if (isSummed(fact)) return readDecimal(value) !== undefined;
  if (fact.type === 'date') return day.safeParse(value).success;
  if (fact.type === 'department') return known.department.includes(value);
  return fact.type !== 'choice' || fact.options.some(({ zh }) => zh === value);
}

function branchFault(
  { conditions }: Branch,
  isLast: boolean,
  facts: Fact[],
  known: Known,
): Text | undefined {
  if (isLast)
    return conditions.length > 0
      ? {
          zh: '最后一个分支接收其余情况，不能有条件',
          en: 'The last branch takes the rest, and can have no condition',
        }
      : undefined;
  if (conditions.length === 0)
    return { zh: '这个分支还没有条件', en: 'This branch has no condition yet' };
  if (conditions.every((condition) => isSound(condition, facts, known))) return undefined;
  return {
    zh: '条件不完整，或它用到的字段、选项、部门已不存在',
    en: 'A condition is incomplete, or its field, option or department is gone',
  };
}

function stepFault({ type, by, ids, branches }: Step, known: Known): Text | undefined {
  if (type === 'branch')
    return branches.length < 2
      ? { zh: '条件至少需要两个分支', en: 'A condition needs two branches' }
      : undefined;
  if (branches.length > 0)
    return { zh: '只有条件可以有分支', en: 'Only a condition can have branches' };
  if (by !== 'people' && by !== 'role' && by !== 'post') return undefined;
  if (ids.length === 0)
    return {
      zh: '这一步还没有选择人员、角色或岗位',
      en: 'This step names no person, role or post yet',
    };
  if (ids.every((id) => known[by].includes(id))) return undefined;
  return {
    zh: '这一步指定的人已停用，或角色、岗位已删除',
    en: 'This step names someone who is disabled, or a role or post that is gone',
  };
}

function alwaysHasApprover(steps: Step[]): boolean {
  return steps.some(({ type, branches }) =>
    type === 'branch'
      ? branches.length > 0 && branches.every((branch) => alwaysHasApprover(branch.steps))
      : type === 'approver',
  );
}

/** Why a design cannot be published. */
export function checkDesign({ form, flow }: Design, known: Known): Problem[] {
  const problems: Problem[] = [];
  const note = (part: Problem['part'], at: string, message: Text | false | undefined): void => {
    if (message) problems.push({ part, at, message });
  };
  const [steps, facts] = [allSteps(flow), factsOf(form)];

  note(
    'form',
    '',
    form.length === 0 && { zh: '表单至少需要一个字段', en: 'The form needs a field' },
  );
  note('form', '', hasRepeats(form.map(({ key }) => key)) && SAME_KEYS);
  for (const field of form) note('form', field.key, fieldFault(field));

  const most = DESIGN_LIMITS.steps;
  note(
    'flow',
    '',
    steps.length > most && { zh: `流程最多 ${most} 步`, en: `A flow has ${most} steps at most` },
  );
  note('flow', '', hasRepeats(steps.map(({ key }) => key)) && SAME_KEYS);
  note(
    'flow',
    '',
    !alwaysHasApprover(flow) && {
      zh: '每条路径都至少需要一位审批人',
      en: 'Every path needs an approver',
    },
  );
  for (const step of steps) {
    note('flow', step.key, stepFault(step, known));
    step.branches.forEach((branch, at) =>
      note('flow', branch.key, branchFault(branch, at === step.branches.length - 1, facts, known)),
    );
  }
  return problems;
}
