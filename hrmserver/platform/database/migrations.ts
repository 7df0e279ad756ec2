import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { StartupError } from '../startup-error';
import type { Database } from './database';

/** The same from the source and from the built bundle, which lie at different depths. */
export function packageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) {
    folder = dirname(folder);
  }
  return folder;
}

export const MIGRATIONS_FOLDER = join(packageRoot(), 'hrmserver', 'migrations');

export async function runMigrations(database: Database): Promise<void> {
  await database.migrate(MIGRATIONS_FOLDER);
  const known = readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER });
  const { rows } = await database.executeSql('select id from drizzle.__drizzle_migrations');
  if (rows.length > known.length) {
    throw new StartupError('The database was written by a newer version; upgrade to open it.');
  }
}
