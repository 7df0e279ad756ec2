import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { decodeText } from '@/lib/common/decode-text';
import { CommandError, errorCode } from '../command-error';

export type Environment = Record<string, string | undefined>;

/** Notepad and PowerShell begin a file with a byte order mark, and the latter writes UTF-16. */
export function readTextFile(file: string): string {
  return decodeText(readFileSync(file));
}

function readEnvFile(file: string): Environment {
  try {
    // Node's parser loses the setting that follows a line of spaces.
    return parseEnv(readTextFile(file).replace(/^[ \t]+$/gm, '')) as Environment;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return {};
    throw new CommandError(`${file} cannot be read (${errorCode(error)}).`);
  }
}

/** The environment wins over the file. An empty value counts as none. */
export function readEnvironment(file = '.env', given: Environment = process.env): Environment {
  const entries = Object.entries({ ...readEnvFile(file), ...given });
  return Object.fromEntries(
    entries.map(([name, value]) => [name, value?.trim()]).filter(([, value]) => value),
  );
}
