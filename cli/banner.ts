import { BASE_PATH } from '@/lib/common/paths';
import type { DemoAccount } from '@/lib/common/server-process';
import { listensEverywhere, type Deployment } from './settings/deployment';
import { DEFAULT_DEMO_PASSWORD } from './settings/schema';
import type { Ready } from './supervisor';

function accountLines(accounts: DemoAccount[], password: string): string[] {
  const width = Math.max(...accounts.map((account) => account.loginName.length));
  return [
    `Sign in as any of these, with the password ${password}`,
    ...accounts.map((account) => `  ${account.loginName.padEnd(width)}  ${account.description}`),
  ];
}

export function setupLines(server: Ready | undefined): string[] {
  if (!server?.setupLink) return [];
  return ["Set the administrator's password with this single-use link:", `  ${server.setupLink}`];
}

function warnings({ settings, isDemo }: Deployment): string[] {
  const lines: string[] = [];
  if (listensEverywhere(settings) && !settings.HRM_PUBLIC_URL) {
    lines.push('Set HRM_PUBLIC_URL, or the links in mail will work only on this machine.');
  }
  const isLoopback = /^(127\.|localhost$|::1$)/.test(settings.HOST);
  if (isDemo && !isLoopback && settings.HRM_DEMO_PASSWORD === DEFAULT_DEMO_PASSWORD) {
    lines.push('Anyone on the network can sign in to this demo. Set HRM_DEMO_PASSWORD.');
  }
  return lines;
}

/** What is printed once the portal serves. `server` is absent where that runs elsewhere. */
export function banner(deployment: Deployment, server: Ready | undefined): string {
  const { settings, publicUrl, dataDir } = deployment;
  const paragraphs = [
    [
      `HRM Portal is ready at ${publicUrl}${BASE_PATH}/`,
      server
        ? `Data folder: ${dataDir}`
        : `Server: ${settings.HRM_LINK_URL ?? settings.HRM_SERVER_URL}`,
    ],
    server?.demoAccounts ? accountLines(server.demoAccounts, settings.HRM_DEMO_PASSWORD) : [],
    setupLines(server),
    warnings(deployment),
    ['Press Ctrl-C to stop.'],
  ];
  const text = paragraphs.filter((lines) => lines.length).map((lines) => lines.join('\n'));
  return `\n${text.join('\n\n')}`;
}
