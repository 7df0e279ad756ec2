import { randomInt } from 'node:crypto';
import { hashToken } from '@/hrmserver/platform/cipher';
import type { Clock } from '@/hrmserver/platform/clock';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { Refusal } from '@/hrmserver/platform/refusal';
import { Errno } from '@/lib/contract/errno';

/** Crockford's base 32, which leaves out the letters that are mistaken for digits. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** 100 random bits, as five groups of four. */
export function newReceipt(): string {
  const character = (): string => ALPHABET.charAt(randomInt(ALPHABET.length));
  return Array.from({ length: 5 }, () => Array.from({ length: 4 }, character).join('')).join('-');
}

/** Forgives how a code is copied by hand: case, spaces, full-width forms, O for 0 and I or L for 1. */
export function hashOfReceipt(typed: string): string {
  const code = typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, '');
  return hashToken(code.replace(/O/g, '0').replace(/[IL]/g, '1'));
}

/** The time kept for what an anonymous author does. A finer one could be matched with the logs. */
export function startOfToday(clock: Clock): Date {
  return clock.startOf(clock.today());
}

/** The next id in turn would lie between those of files whose times are known. */
export function unorderedFileId(): number {
  return randomInt(300_000_000, 1_000_000_000);
}

export const WRITES_A_DAY = 100;

/** Counted in memory alone, since a stored count would show who has been writing. */
const tally = { day: '', counts: new Map<string, number>() };

export function countWrite({ clock, nodeId, user }: SignedIn): void {
  if (tally.day !== clock.today()) Object.assign(tally, { day: clock.today(), counts: new Map() });
  const key = `${nodeId}:${user.id}`;
  const count = (tally.counts.get(key) ?? 0) + 1;
  tally.counts.set(key, count);
  if (count <= WRITES_A_DAY) return;
  throw new Refusal(Errno.tooManyTries, {
    zh: `每人每天最多提交 ${WRITES_A_DAY} 次建议、补充和附件，请明天再试`,
    en: `At most ${WRITES_A_DAY} suggestions, replies and files a day; try again tomorrow`,
  });
}
