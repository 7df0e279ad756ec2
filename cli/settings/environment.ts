import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { CommandError, errorCode } from '../command-error';

export type Environment = Record<string, string | undefined>;

function readEnvFile(file: string): Environment {
  try {
    // Notepad and PowerShell begin a file with a byte order mark, and the latter writes UTF-16.
    const bytes = readFileSync(file);
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
    return parseEnv(new TextDecoder(encoding).decode(bytes)) as Environment;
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
