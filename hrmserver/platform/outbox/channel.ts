import type { Text } from '@/lib/common/locale';
import type { Tx } from '../database/database';
import type { Services } from '../services';
import type { OutboxRow } from './tables';

/**
 * `pending` asks for another try later: use it only when nothing can have been delivered. With
 * `heldUntil` the channel did not even try, as when a rate limit is used up, and no try is counted.
 * Others that are due for the same recipient then wait with it.
 */
export type Outcome =
  | { status: 'sent' }
  | { status: 'pending'; error: Text; heldUntil?: Date }
  | { status: 'failed' | 'uncertain'; error: Text };

/** A way out of the system, such as mail or a chat robot. List it in its module's `channels`. */
export interface Channel<Payload = unknown> {
  name: string;
  label: Text;
  deliver(services: Services, payload: Payload, outboxId: number): Promise<Outcome>;
  /** Runs in the transaction that records how a try ended, or that its sender has gone. */
  afterTry?(tx: Tx, services: Services, row: OutboxRow): Promise<void>;
}
