import { readDecimal } from '@/lib/common/decimals';
import { yuanOf } from '@/lib/common/money';
import { line, rule } from './fields';

/** Below a billion yuan, so that a thousand of them still add up within a stored amount. */
const LIMIT = 10n ** 13n;

function isFrom(least: bigint, typed: string): boolean {
  const value = readDecimal(typed, 2);
  return value !== undefined && value >= least && value < LIMIT;
}

/** Yuan as people type them. The server gets them with two places. */
export const money = line(20)
  .refine(
    (typed) => isFrom(0n, typed),
    rule({
      zh: '应为不小于 0、小于 10 亿、最多两位小数的金额',
      en: 'Must be an amount from 0 and below a billion, with two decimals at most',
    }),
  )
  .overwrite(yuanOf);

export const signedMoney = line(20)
  .refine(
    (typed) => isFrom(1n - LIMIT, typed),
    rule({
      zh: '应为绝对值小于 10 亿、最多两位小数的金额',
      en: 'Must be an amount below a billion either way, with two decimals at most',
    }),
  )
  .overwrite(yuanOf);

export const positiveMoney = line(20)
  .refine(
    (typed) => isFrom(1n, typed),
    rule({
      zh: '应为大于 0、小于 10 亿、最多两位小数的金额',
      en: 'Must be an amount above 0 and below a billion, with two decimals at most',
    }),
  )
  .overwrite(yuanOf);
