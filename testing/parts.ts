import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';

/** The real programs that tests run against. */
export const PARTS = [
  'postgres',
  'mail',
  'chromium',
  'nginx',
  'ldap',
  'cas',
  'poppler',
  's3',
] as const;
export type Part = (typeof PARTS)[number];

export const isRoot = process.getuid?.() === 0;

export function findProgram(name: string, extraFolders: string[] = []): string | undefined {
  const folders = [...extraFolders, ...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin'];
  return folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
}

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
export function findPostgresProgram(name: string): string | undefined {
  const home = '/usr/lib/postgresql';
  const versions = existsSync(home) ? readdirSync(home).sort((a, b) => Number(b) - Number(a)) : [];
  return findProgram(
    name,
    versions.map((version) => path.join(home, version, 'bin')),
  );
}

/** Where `npm test` installs it, from the project's folder. */
export const SEAWEED_HOME = path.resolve('node_modules/.cache/seaweedfs');

export function findSeaweed(): string | undefined {
  return findProgram('weed', [path.join(SEAWEED_HOME, 'bin')]);
}

/** The same engine without the browser round it, in which journeys take a fifth less time. */
export const HEADLESS_SHELL = 'chromium-headless-shell';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

/** Benchmarks ask for the whole browser, which is what people use. */
export function findChromium({ isWhole = false } = {}): string | undefined {
  const names = isWhole ? [...BROWSERS, HEADLESS_SHELL] : [HEADLESS_SHELL, ...BROWSERS];
  return process.env.CHROMIUM_PATH ?? names.map((name) => findProgram(name)).find(Boolean);
}

function whyNoMail(): string | undefined {
  const dovecot = findProgram('dovecot');
  const hasProtocols = ['imap', 'lmtp'].every((name) => existsSync(`/usr/lib/dovecot/${name}`));
  if (!dovecot || !hasProtocols) return 'Dovecot with IMAP and LMTP is not installed';
  if (!findProgram('postfix')) return 'Postfix is not installed';
  if (!isRoot) return 'Postfix starts only as root';
  const version = execFileSync(dovecot, ['--version'], { encoding: 'utf8' });
  if (!version.startsWith('2.3')) return 'the test configuration is written for Dovecot 2.3';
}

/** The reason why a part cannot be used on this machine, or nothing when it can. */
export function whyMissing(part: Part): string | undefined {
  switch (part) {
    case 'postgres':
      return findPostgresProgram('initdb') ? undefined : 'the PostgreSQL server is not installed';
    case 'mail':
      return whyNoMail();
    case 'ldap':
      return findProgram('slapd') ? undefined : "OpenLDAP's slapd is not installed";
    case 'cas':
      return existsSync('/usr/lib/python3/dist-packages/cas_server')
        ? undefined
        : "Debian's python3-django-cas-server is not installed";
    case 'poppler':
      return findProgram('pdfsig') && existsSync('/usr/share/poppler/cMap')
        ? undefined
        : 'Poppler, with its data for Chinese, is not installed';
    case 's3':
      return findSeaweed()
        ? undefined
        : 'SeaweedFS is not installed, and micromamba did not get it';
    case 'nginx':
      return findProgram('nginx') ? undefined : 'nginx is not installed';
    case 'chromium':
      return findChromium() ? undefined : 'Chromium is not on the PATH or in CHROMIUM_PATH';
  }
}

/** Whether all the parts are here. In CI nothing may be skipped, so a missing one is an error. */
export function hasParts(...parts: Part[]): boolean {
  const reasons = parts.flatMap((part) => whyMissing(part) ?? []);
  if (reasons.length && process.env.CI) throw new Error(`Cannot test: ${reasons.join('; ')}`);
  return reasons.length === 0;
}
