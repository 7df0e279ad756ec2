import { MINUTE } from '../clock';
import type { Events, Topic } from '../events';
import type { Services } from '../services';
import { configs, type Config } from './tables';

export const configsChanged: Topic = { name: 'configs.changed' };

/** A node that missed the event is wrong for no longer than this. */
const KEPT_FOR = 10 * MINUTE;

/** One for each server in the process. */
const caches = new WeakMap<Events, { rows: Promise<Config[]>; until: Date }>();

export function forgetConfigs({ events }: Services): void {
  caches.delete(events);
}

/** Not for use inside a transaction. */
export async function findConfig(services: Services, key: string): Promise<Config | undefined> {
  const { db, clock, events } = services;
  let cache = caches.get(events);
  if (!cache || cache.until <= clock.now()) {
    cache = { rows: db.select().from(configs).execute(), until: clock.after(KEPT_FOR) };
    cache.rows.catch(() => forgetConfigs(services));
    caches.set(events, cache);
  }
  return (await cache.rows).find((row) => row.key === key);
}

export function valueOf({ cipher }: Services, { value, isEncrypted }: Config): string {
  return isEncrypted ? cipher.decrypt(value) : value;
}

/** '' when there is no such entry. */
export async function readConfig(services: Services, key: string): Promise<string> {
  const config = await findConfig(services, key);
  return config ? valueOf(services, config) : '';
}
