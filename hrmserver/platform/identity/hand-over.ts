import type { Text } from '@/lib/common/locale';
import type { Db, Tx } from '../database/database';
import type { Services } from '../services';

export interface Departure {
  leaverId: number;
  /** An active colleague, if there is one to take over. */
  successorId: number | undefined;
}

/** What a feature does with the things that a leaver held. */
export interface HandOver {
  /** A line for each kind of thing that they hold now, saying what will become of it. */
  describe(db: Db, leaverId: number): Promise<Text[]>;
  /** Runs once, in the transaction that ends their access. */
  run(tx: Tx, services: Services, departure: Departure): Promise<void>;
}
