import { drizzle } from 'drizzle-orm/node-postgres';
import { migrate } from 'drizzle-orm/node-postgres/migrator';
import pg from 'pg';
import type { Log } from '../log';
import { StartupError } from '../startup-error';
import { DRIZZLE_OPTIONS, type Database, type Db } from './database';
import { withMark } from './marks';
import { guardTransactions, refuseInsideTransaction } from './transaction-guard';

const START_UP_LOCK = 0x48524d;
const CONNECT_TIMEOUT_MS = 10_000;
const RELISTEN_DELAY_MS = 1000;

export async function openPostgres(url: string, log: Log): Promise<Database> {
  const config = { connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS };
  const pool = new pg.Pool({ ...config, max: 10 });
  // Without listeners, a dropped connection ends the process. The query in hand fails by itself.
  pool.on('error', (err) => log.warn({ err }, 'An idle database connection was lost'));
  pool.on('connect', (client) => client.on('error', () => undefined));
  await checkReachable(pool, url);

  const query = pool.query.bind(pool) as (...args: unknown[]) => unknown;
  pool.query = ((...args: unknown[]) => {
    refuseInsideTransaction('The outer database handle was used');
    return query(...args);
  }) as typeof pool.query;

  async function withClient<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await pool.connect();
    try {
      return await work(client);
    } finally {
      client.release();
    }
  }

  // Drizzle's own pooled transaction keeps the connection for ever when BEGIN fails.
  const begin: Db['transaction'] = (work, options) =>
    withClient((client) => drizzle({ client, ...DRIZZLE_OPTIONS }).transaction(work, options));
  const db = drizzle({ client: pool, ...DRIZZLE_OPTIONS });
  const listeners: Listener[] = [];

  return {
    db: guardTransactions(db, begin),
    embedded: false,
    migrate: (migrationsFolder) =>
      withClient((client) => migrate(drizzle({ client }), { migrationsFolder })),
    exclusively: (work) =>
      withClient(async (client) => {
        await client.query('select pg_advisory_lock($1)', [START_UP_LOCK]);
        try {
          return await work();
        } finally {
          await client.query('select pg_advisory_unlock($1)', [START_UP_LOCK]);
        }
      }),
    whileMarked: (mark, work) => withClient((client) => withMark(client, mark, work)),
    executeSql: (text, values) => pool.query(text, values),
    async listen(channel, onPayload) {
      const listener = new Listener(config, channel, onPayload);
      listeners.push(listener);
      await listener.connect();
    },
    async close() {
      await Promise.all(listeners.map((listener) => listener.close()));
      await pool.end();
    },
  };
}

async function checkReachable(pool: pg.Pool, url: string): Promise<void> {
  try {
    await pool.query('select 1');
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    const place = URL.canParse(url) ? ` at ${new URL(url).host}` : '';
    throw new StartupError(`Cannot reach the database of DATABASE_URL${place}: ${message || code}`);
  }
}

/** A connection of its own for LISTEN, made again whenever it drops. */
class Listener {
  #client?: pg.Client;
  #retry?: NodeJS.Timeout;
  #closed = false;

  constructor(
    private readonly config: pg.ClientConfig,
    private readonly channel: string,
    private readonly onPayload: (payload: string) => void,
  ) {}

  async connect(): Promise<void> {
    const client = (this.#client = new pg.Client({ ...this.config, keepAlive: true }));
    client.on('notification', ({ payload }) => this.onPayload(payload ?? ''));
    client.on('error', () => this.#connectLater());
    await client.connect();
    await client.query(`listen ${pg.escapeIdentifier(this.channel)}`);
  }

  #connectLater(): void {
    if (this.#closed) return;
    void this.#client?.end();
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => {
      this.connect().catch(() => this.#connectLater());
    }, RELISTEN_DELAY_MS);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#retry);
    await this.#client?.end();
  }
}
