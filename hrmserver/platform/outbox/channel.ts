import type { Text } from '@/lib/common/locale';
import type { Services } from '../services';

/** `pending` asks for another try later: use it only when nothing can have been delivered. */
export type Outcome =
  { status: 'sent' } | { status: 'pending' | 'failed' | 'uncertain'; error: Text };

/** A way out of the system, such as mail or a chat robot. List it in its module's `channels`. */
export interface Channel<Payload = unknown> {
  name: string;
  label: Text;
  deliver(services: Services, payload: Payload, outboxId: number): Promise<Outcome>;
}
