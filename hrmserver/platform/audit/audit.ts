import { deviceOf } from '@/lib/common/device';
import type { Text } from '@/lib/common/locale';
import type { Clock } from '../clock';
import type { Db } from '../database/database';
import { auditEntries, type Change } from './tables';

/** A kind of entry. List it in its module's `auditActions`, so that the log can word it. */
export interface AuditAction {
  name: string;
  label: Text;
  /** The only fields whose values are recorded, which keeps secrets out. */
  fields?: Record<string, Text>;
}

interface Actor {
  clock: Clock;
  address: string;
  userAgent?: string;
  user?: { id: number; name: string };
}

type Values = Record<string, string | undefined>;

interface Deed {
  target: string;
  before?: Values;
  after?: Values;
}

/** The row alone, for storing many at once. */
export function auditEntry(
  { clock, address, userAgent = '', user }: Actor,
  action: AuditAction,
  { target, before = {}, after = {} }: Deed,
): typeof auditEntries.$inferInsert {
  const changes = Object.keys(action.fields ?? {})
    .map((field): Change => ({ field, before: before[field] ?? '', after: after[field] ?? '' }))
    .filter((change) => change.before !== change.after);
  return {
    at: clock.now(),
    userId: user?.id,
    userName: user?.name ?? '',
    address,
    device: deviceOf(userAgent),
    action: action.name,
    target,
    changes,
  };
}

/** Pass the transaction that does the deed, so that neither commits without the other. */
export async function audit(db: Db, actor: Actor, action: AuditAction, deed: Deed): Promise<void> {
  await db.insert(auditEntries).values(auditEntry(actor, action, deed));
}
