import { listPublicFiles, startNext } from '@/lib/bff/server/next-app';
import { listenPortal, type PortalServer } from '@/lib/bff/server/portal-server';
import { setPortalSettings, type PortalSettings } from '@/lib/bff/settings';
import { API_PREFIX } from '@/lib/common/paths';
import { banner } from './banner';
import { CommandError, errorCode } from './command-error';
import { serverEntry, type Installation } from './installation';
import { forkServer } from './server-child';
import { deploymentOf, forPortal, forServer, type Deployment } from './settings/deployment';
import { readEnvironment } from './settings/environment';
import { parseSettings, unknownSettings } from './settings/parse';
import type { Settings } from './settings/schema';
import { supervise, type Supervisor } from './supervisor';

async function takePort({ HOST, PORT, HRM_TRUSTED_PROXIES }: Settings): Promise<PortalServer> {
  try {
    return await listenPortal({ host: HOST, port: PORT, trustedProxies: HRM_TRUSTED_PROXIES });
  } catch (error) {
    const code = errorCode(error);
    const advice: Record<string, string> = {
      EADDRINUSE: `Port ${PORT} is already in use on ${HOST}. Stop what uses it, or set PORT to another.`,
      EACCES: `This user may not listen on port ${PORT}. Set PORT to one above 1023.`,
    };
    throw new CommandError(
      advice[code ?? ''] ?? `Bad setting: HOST is not an address of this machine (${code}).`,
    );
  }
}

function startServer(
  deployment: Deployment,
  installation: Installation,
  portal: PortalSettings,
): Supervisor {
  const order = { type: 'serve', settings: forServer(deployment) } as const;
  const supervisor = supervise({
    fork: (onReport) => forkServer(serverEntry(installation), order, onReport),
    onPort(port) {
      portal.serverUrl = port ? `http://127.0.0.1:${port}${API_PREFIX}` : undefined;
    },
    say: console.log,
  });
  installation.watched?.onChange(supervisor.restart);
  return supervisor;
}

/** The listeners stay, since Ctrl-C under npm arrives twice: directly, and passed on. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}

export function readSettings(): Settings {
  const environment = readEnvironment();
  const settings = parseSettings(environment);
  for (const name of unknownSettings(environment)) {
    console.warn(`${name} is not a setting, and is ignored.`);
  }
  return settings;
}

/** `hrm start` and `hrm demo`: serves until told to stop. */
export async function serve(command: 'start' | 'demo', installation: Installation): Promise<void> {
  const settings = readSettings();
  const stopped = stopSignal();
  const portal = await takePort(settings);
  const deployment = deploymentOf(settings, command === 'demo', portal.port);
  const shared = forPortal(deployment, listPublicFiles(installation.root));
  setPortalSettings(shared);
  const server = shared.serverUrl ? undefined : startServer(deployment, installation, shared);

  async function start(): Promise<void> {
    const { root, watched, buildPortal = async () => {} } = installation;
    const starting = buildPortal().then(() => startNext(root, portal.port, watched !== undefined));
    const [app, ready] = await Promise.all([starting, server?.ready]);
    portal.serve(app);
    console.log(banner(deployment, ready));
  }

  try {
    await Promise.race([stopped, start().then(() => stopped)]);
  } finally {
    await portal.close();
    await server?.stop();
  }
}
