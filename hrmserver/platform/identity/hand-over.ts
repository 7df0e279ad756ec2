import type { Text } from '@/lib/common/locale';
import type { Db, Tx } from '../database/database';
import { alongsideOthers, oneAtATime } from '../database/one-at-a-time';
import type { Services } from '../services';

export interface Departure {
  leaverId: number;
  /** An active colleague, if there is one to take over. */
  successorId: number | undefined;
}

/** What a feature does with the things that a leaver held. */
export interface HandOver {
  /** A line for each kind of thing that they hold now, saying what will become of it. */
  describe(db: Db, leaverId: number, services: Services): Promise<Text[]>;
  /** Runs once, in the transaction that ends their access. */
  run(tx: Tx, services: Services, departure: Departure): Promise<void>;
}

const HAND_OVER = 'hand-over';

/** A hand-over takes many features' locks, in no order that suits them all, so it takes this first. */
export const lockHandOver = (tx: Tx): Promise<void> => oneAtATime(tx, HAND_OVER);

/** First in a transaction that takes several locks which a hand-over also takes, or gives someone work. */
export const excludeHandOver = (tx: Tx): Promise<void> => alongsideOthers(tx, HAND_OVER);
