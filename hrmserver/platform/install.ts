import { installRoles } from './access/roles';
import type { Cipher } from './cipher';
import type { Database } from './database/database';
import { readFact, writeFact } from './database/installation';
import { runMigrations } from './database/migrations';
import { installDictionaries } from './dictionaries/install';
import { installFirstUser } from './identity/first-user';
import { installMenus } from './menus/install';
import type { Services } from './services';
import { StartupError } from './startup-error';

/** Brings the database up to this version: its tables, and the records that the modules bring. */
export async function install(services: Services, database: Database): Promise<void> {
  const { db, modules } = services;
  await runMigrations(database);
  await checkDataKey(services);
  await installRoles(db);
  await installFirstUser(services);
  const menus = modules.flatMap((module) => module.menus ?? []);
  await installMenus(db, menus);
  const dictionaries = modules.flatMap((module) => module.dictionaries ?? []);
  await installDictionaries(db, dictionaries);
  for (const module of modules) await module.install?.(services);
}

/** With another key, new secrets would be stored beside old ones that nothing can read. */
async function checkDataKey({ db, cipher }: Services): Promise<void> {
  const sample = await readFact(db, 'data-key-sample');
  if (sample === undefined) return writeFact(db, 'data-key-sample', cipher.encrypt('sample'));
  requireSameKey(cipher, sample);
}

export function requireSameKey(cipher: Cipher, sample: string): void {
  try {
    cipher.decrypt(sample);
  } catch {
    throw new StartupError(
      'HRM_DATA_KEY is not the key that this database was encrypted with; set it to the original.',
    );
  }
}

/** Made-up accounts with a known password must never get into a real company, or the reverse. */
export async function checkKindOfCompany({ db, settings }: Services): Promise<void> {
  const wanted = settings.demo ? 'demo' : 'real';
  const found = await readFact(db, 'company');
  if (found === undefined) return writeFact(db, 'company', wanted);
  if (found === wanted) return;
  const place = settings.databaseUrl ? 'DATABASE_URL' : 'HRM_DATA_DIR';
  throw new StartupError(
    found === 'demo'
      ? `This database holds the demo company; for real use, point ${place} somewhere else.`
      : `This database holds a real company; for the demo, point ${place} somewhere else.`,
  );
}
