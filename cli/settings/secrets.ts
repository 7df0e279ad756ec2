import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CommandError, errorCode } from '../command-error';

/** Linking a finished file into place is atomic, so two racing starts end up with one secret. */
function createSecret(file: string): void {
  const draft = `${file}.${randomBytes(6).toString('hex')}`;
  writeFileSync(draft, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(draft);
  }
}

function readOrCreate(file: string): string {
  const folder = path.dirname(file);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) createSecret(file);
    return readFileSync(file, 'utf8').trim();
  } catch (error) {
    throw new CommandError(
      `The data folder ${folder} cannot be used (${errorCode(error)}). Set HRM_DATA_DIR to a folder that this user may write to.`,
    );
  }
}

type SecretName = 'session-secret' | 'data-key';

/** The secret of that name in the data folder, made the first time that it is asked for. */
export function storedSecret(dataDir: string, name: SecretName): string {
  const file = path.join(dataDir, name);
  const secret = readOrCreate(file);
  if (secret.length < 32) throw new CommandError(`${file} is damaged. Restore it from a backup.`);
  return secret;
}

/** The same, but it makes none. */
export function existingSecret(dataDir: string, name: SecretName): string | undefined {
  return existsSync(path.join(dataDir, name)) ? storedSecret(dataDir, name) : undefined;
}
