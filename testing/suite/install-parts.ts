import { spawnSync } from 'node:child_process';
import { runStep } from '@/cli/checkout/run-step.mjs';
import {
  findProgram,
  HEADLESS_SHELL,
  isRoot,
  PARTS,
  SEAWEED_HOME,
  whyMissing,
  type Part,
} from '../parts';

const PACKAGES: Record<Exclude<Part, 's3'>, string[]> = {
  postgres: ['postgresql'],
  mail: ['dovecot-imapd', 'dovecot-lmtpd', 'postfix'],
  cas: ['python3-django-cas-server'],
  nginx: ['nginx-light', 'openssl'],
  chromium: ['chromium'],
  poppler: ['poppler-utils', 'poppler-data', 'openssl'],
  ldap: ['slapd', 'openssl'],
};

function hasChineseFont(): boolean {
  return Boolean(spawnSync('fc-list', [':lang=zh-cn'], { encoding: 'utf8' }).stdout);
}

/** What goes before a command to run it as root with no question asked; nothing if there is no way. */
function asRoot(): string[] | undefined {
  if (isRoot) return [];
  return spawnSync('sudo', ['-n', 'true']).status === 0 ? ['sudo', '-n'] : undefined;
}

/** Debian has no package of it. */
async function installSeaweed(): Promise<void> {
  const micromamba = findProgram('micromamba');
  if (!micromamba) return;
  console.log('Installing SeaweedFS…');
  const from = ['--override-channels', '--channel=conda-forge'];
  await runStep([
    micromamba,
    'create',
    '-qy',
    `--prefix=${SEAWEED_HOME}`,
    ...from,
    'seaweedfs=4.18',
  ]);
}

/** Installs what it can, and gives the reasons why the rest cannot be tested. */
export async function installParts(): Promise<string[]> {
  const wanted = PARTS.filter((part) => whyMissing(part) && (isRoot || part !== 'mail'));
  const groups = wanted.flatMap((part) => (part === 's3' ? [] : [PACKAGES[part]]));
  if (!process.env.CHROMIUM_PATH && !findProgram(HEADLESS_SHELL)) groups.push([HEADLESS_SHELL]);
  if (!findProgram('ps')) groups.push(['procps']);
  if (!hasChineseFont()) groups.push(['fontconfig', 'fonts-noto-cjk']);

  const prefix = groups.length && findProgram('apt-get') ? asRoot() : undefined;
  // Group by group, so that one which apt cannot give does not hold back the others.
  for (const packages of prefix ? groups : []) {
    console.log(`Installing ${packages.join(', ')}…`);
    await runStep([...prefix!, 'sh', 'testing/suite/apt-install.sh', ...packages]);
  }
  if (wanted.includes('s3')) await installSeaweed();
  return PARTS.flatMap((part) => whyMissing(part) ?? []);
}
