import { decimalOf, readDecimal, scaled, withThousands } from './decimals';

/** An amount as it was typed, with two places. What cannot be read counts as nothing. */
export const yuanOf = (typed: string): string => decimalOf(readDecimal(typed, 2) ?? 0n, 2);

export const sumOf = (amounts: string[]): string =>
  decimalOf(
    amounts.reduce((sum, amount) => sum + scaled(amount), 0n),
    2,
  );

export const minus = (amount: string, less: string): string =>
  decimalOf(scaled(amount) - scaled(less), 2);

export const exceeds = (amount: string, limit: string): boolean => scaled(amount) > scaled(limit);

export const lesserOf = (one: string, other: string): string => (exceeds(one, other) ? other : one);

export const isZero = (amount: string): boolean => scaled(amount) === 0n;

/** For people to read. */
export const withSign = (amount: string): string => `¥${withThousands(amount)}`;
