import { readFileSync } from 'node:fs';
import path from 'node:path';

export interface WatchedServer {
  entry: string;
  onChange(listener: () => void): void;
}

/** Where the product's files are, and what a source checkout has yet to do. */
export interface Installation {
  root: string;
  /** Runs while the server starts, once the settings and the port are known to be good. */
  buildPortal?: () => Promise<void>;
  /** Present in development, when Next too compiles on demand. */
  watched?: WatchedServer;
}

export function serverEntry({ root, watched }: Installation): string {
  return watched?.entry ?? path.join(root, 'dist/hrmserver.mjs');
}

export function version({ root }: Installation): string {
  const manifest = readFileSync(path.join(root, 'package.json'), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}
