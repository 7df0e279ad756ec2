import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { drizzle } from 'drizzle-orm/pglite';
import { migrate } from 'drizzle-orm/pglite/migrator';
import { DRIZZLE_OPTIONS, embeddedFolder, type Database } from './database';
import { withMark } from './marks';
import { guardTransactions, refuseInsideTransaction } from './transaction-guard';

/** The caller holds the folder's lock: two processes on one PGlite folder lose rows silently. */
export async function openEmbedded(
  dataDir: string,
  onProgress: (message: string) => void,
): Promise<Database> {
  const folder = embeddedFolder(dataDir);
  if (!existsSync(folder)) {
    onProgress('Creating the database');
    await createFolder(folder);
  }
  const pglite = await open(folder);

  const query = pglite.query.bind(pglite);
  pglite.query = (...args) => {
    refuseInsideTransaction('The outer database handle was used');
    return query(...args);
  };
  const db = drizzle({ client: pglite, ...DRIZZLE_OPTIONS });

  return {
    db: guardTransactions(db, db.transaction.bind(db)),
    embedded: true,
    migrate: (migrationsFolder) => migrate(db, { migrationsFolder }),
    exclusively: (work) => work(),
    whileMarked: (mark, work) => withMark(pglite, mark, work),
    async executeSql(text, values) {
      refuseInsideTransaction('The job queue was used');
      if (values?.length) return pglite.query(text, values);
      // A script that fails after its own BEGIN would leave the one connection unusable.
      const results = await pglite.transaction((tx) => tx.exec(text));
      return { rows: results.findLast((result) => result.rows.length > 0)?.rows ?? [] };
    },
    async listen(channel, onPayload) {
      await pglite.listen(channel, onPayload);
    },
    close: () => pglite.close(),
  };
}

function open(folder: string): Promise<PGlite> {
  return PGlite.create(folder, { extensions: { btree_gist, pg_trgm } });
}

/** Made aside and then renamed, so that a first start that is cut short leaves nothing broken. */
async function createFolder(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await open(unfinished)).close();
  await rename(unfinished, folder);
}
