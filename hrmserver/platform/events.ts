import { sql } from 'drizzle-orm';
import type { Database, Db } from './database/database';
import type { Log } from './log';

const CHANNEL = 'hrm_events';

/** NOTIFY carries under 8,000 bytes. */
const IDS_PER_NOTICE = 500;

/** A kind of event. An event carries only the ids of what changed; a listener reads the rest. */
export interface Topic {
  name: string;
}

type Listener = (ids: number[]) => Promise<void> | void;

/** Tells every node. In a transaction, they hear of it when it commits, and only then. */
export async function publish(db: Db, topics: Topic | Topic[], ids: number[]): Promise<void> {
  const notices: string[] = [];
  for (const { name } of [topics].flat()) {
    for (let from = 0; from < ids.length; from += IDS_PER_NOTICE)
      notices.push(JSON.stringify([name, ids.slice(from, from + IDS_PER_NOTICE)]));
  }
  if (notices.length === 0) return;
  await db.execute(sql`select pg_notify(${CHANNEL}, unnest(${sql.param(notices)}::text[]))`);
}

/** An event is lost while the connection is down, so each listener has a poll behind it. */
export class Events {
  readonly #listeners = new Map<string, Set<Listener>>();

  constructor(private readonly log: Log) {}

  async listenTo(database: Database): Promise<void> {
    await database.listen(CHANNEL, (notice) => {
      this.#dispatch(notice).catch((err: unknown) => this.log.error({ err }, 'A listener failed'));
    });
  }

  /** Returns the function that stops listening. */
  subscribe(topic: Topic, listener: Listener): () => void {
    const listeners = this.#listeners.get(topic.name) ?? new Set();
    this.#listeners.set(topic.name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  async #dispatch(notice: string): Promise<void> {
    const [name, ids] = JSON.parse(notice) as [string, number[]];
    const listeners = [...(this.#listeners.get(name) ?? [])];
    await Promise.all(listeners.map(async (listener) => listener(ids)));
  }
}
