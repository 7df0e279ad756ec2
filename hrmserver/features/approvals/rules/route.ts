import { readDecimal, scaled } from '@/lib/common/decimals';
import type { Condition, Design, Step } from '@/lib/contract/approval-design';
import { factsOf, isSummed, type Fact } from '@/lib/contract/approval-rules';
import { factValues, type Values } from './values';

function orderOf(fact: Fact, given: string, wanted: string): number {
  const [a, b] = isSummed(fact) ? [scaled(given), readDecimal(wanted) ?? 0n] : [given, wanted];
  return a === b ? 0 : a < b ? -1 : 1;
}

/** A value that is empty meets no condition, not even "is not". */
function holds(
  { operator, value }: Condition,
  fact: Fact | undefined,
  given: string | undefined,
): boolean {
  if (!fact || given === undefined) return false;
  if (operator === 'contains' || operator === 'lacks')
    return given.includes(value) === (operator === 'contains');
  const order = orderOf(fact, given, value);
  return {
    eq: order === 0,
    ne: order !== 0,
    gt: order > 0,
    ge: order >= 0,
    lt: order < 0,
    le: order <= 0,
    within: false,
  }[operator];
}

/** The approver and cc steps that these values pass through. `deptIds` is the applicant's and those above. */
export function routeOf({ form, flow }: Design, values: Values, deptIds: number[]): Step[] {
  const [facts, given] = [factsOf(form), factValues(form, values)];
  const isMet = (condition: Condition): boolean =>
    condition.operator === 'within'
      ? deptIds.includes(Number(condition.value))
      : holds(
          condition,
          facts.find(({ key }) => key === condition.fact),
          given.get(condition.fact),
        );
  const through = (steps: Step[]): Step[] =>
    steps.flatMap((step) =>
      step.type === 'branch'
        ? through(step.branches.find(({ conditions }) => conditions.every(isMet))?.steps ?? [])
        : step,
    );
  return through(flow);
}
