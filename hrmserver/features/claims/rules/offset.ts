import { isZero, lesserOf, minus } from '@/lib/common/money';

interface Share {
  id: number;
  amount: string;
}

/** What a claim takes from each advance, in their order. An advance's `amount` is what is left of it. */
export function offsetsOf(approved: string, advances: Share[]): Share[] {
  let left = approved;
  return advances.flatMap(({ id, amount: outstanding }) => {
    const amount = lesserOf(left, outstanding);
    left = minus(left, amount);
    return isZero(amount) ? [] : [{ id, amount }];
  });
}
