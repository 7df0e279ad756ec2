import { API_PREFIX, LINK_HEADER } from '@/lib/common/paths';
import type { Finding } from '@/lib/common/server-process';
import { CommandError } from '../command-error';
import { serverEntry, type Installation } from '../installation';
import { forkServer } from '../server-child';
import { forDoctor, listensEverywhere, type Deployment } from '../settings/deployment';

const TIMEOUT_MS = 8000;

/** Settings that are allowed, but seldom meant. */
function checkSettings({ settings, publicUrl }: Deployment, unknown: string[]): Finding[] {
  const { DATABASE_URL, HRM_LINK_URL, HRM_S3_URL, HRM_BACKUP_KEEP, HRM_BACKUP_DIR } = settings;
  const isEmbedded = !DATABASE_URL && !HRM_LINK_URL;
  const doubts = [
    ...unknown.map((name) => `${name} is not a setting, and is ignored. Check its spelling.`),
    listensEverywhere(settings) &&
      !settings.HRM_PUBLIC_URL &&
      'Set HRM_PUBLIC_URL, or the links in mail will work only on this machine.',
    publicUrl.startsWith('https:') &&
      settings.HRM_TRUSTED_PROXIES.length === 0 &&
      'Set HRM_TRUSTED_PROXIES, or the audit log and the throttling of sign-in see everyone as your proxy.',
    /^http:\/\/(?!127\.|localhost\b|\[::1\])/.test(publicUrl) &&
      'HRM_PUBLIC_URL is not https, so passwords and pay cross the network in the clear.',
    isEmbedded && HRM_BACKUP_KEEP === 0 && 'Nightly backups are off. Raise HRM_BACKUP_KEEP.',
    isEmbedded &&
      HRM_BACKUP_KEEP > 0 &&
      !HRM_BACKUP_DIR &&
      'Nightly backups go beside the database. Set HRM_BACKUP_DIR to another disk.',
    DATABASE_URL &&
      HRM_S3_URL &&
      !settings.HRM_SESSION_SECRET &&
      'With several nodes, give them all one HRM_SESSION_SECRET.',
  ].filter((doubt): doubt is string => Boolean(doubt));
  if (doubts.length === 0)
    return [{ verdict: 'ok', subject: 'Settings', note: 'Nothing is amiss' }];
  return doubts.map((note) => ({ verdict: 'warn', subject: 'Settings', note }));
}

async function checkLink(url: string, secret: string): Promise<Finding> {
  const asking = { headers: { [LINK_HEADER]: secret }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const status = await fetch(`${url}${API_PREFIX}/open/health`, asking).then(
    (reply) => reply.status,
    () => 0,
  );
  const notes: Record<number, string> = {
    200: `${url} serves. Run hrm doctor there too.`,
    403: 'It has another HRM_LINK_SECRET; give both the same.',
    503: "It can't reach its database. Run hrm doctor there.",
  };
  const note = notes[status] ?? `No hrm server answers at ${url}. Start it, or check HRM_LINK_URL.`;
  return { verdict: status === 200 ? 'ok' : 'FAIL', subject: 'Server', note };
}

async function askServer(deployment: Deployment, installation: Installation): Promise<Finding[]> {
  let findings: Finding[] | undefined;
  const order = { type: 'doctor', settings: forDoctor(deployment) } as const;
  const cause = await forkServer(serverEntry(installation), order, (report) => {
    if (report.type === 'examined') findings = report.findings;
  }).ended;
  if (!findings) throw new CommandError(cause);
  return findings;
}

export async function checkBundled(
  deployment: Deployment,
  installation: Installation,
  unknown: string[],
): Promise<Finding[]> {
  const { HRM_LINK_URL: url, HRM_LINK_SECRET: secret = '' } = deployment.settings;
  const behind = url ? [await checkLink(url, secret)] : await askServer(deployment, installation);
  return [...checkSettings(deployment, unknown), ...behind];
}
