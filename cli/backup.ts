import path from 'node:path';
import { formatTime } from '@/lib/common/company-time';
import { formatSize } from '@/lib/common/file-size';
import type { BackupSummary } from '@/lib/common/server-process';
import { CommandError } from './command-error';
import { serverEntry, type Installation } from './installation';
import { forkServer } from './server-child';
import { deploymentOf, forData, settingForOtherHost, type Deployment } from './settings/deployment';
import { readEnvironment } from './settings/environment';
import { parseSettings } from './settings/parse';

function readDeployment(): Deployment {
  const settings = parseSettings(readEnvironment());
  const elsewhere = settingForOtherHost(settings);
  if (elsewhere) {
    throw new CommandError(`With ${elsewhere} set, the company's data is on that server.`);
  }
  return deploymentOf(settings, false, settings.PORT);
}

async function copy(
  type: 'backup' | 'restore',
  file: string,
  deployment: Deployment,
  installation: Installation,
): Promise<BackupSummary> {
  let summary: BackupSummary | undefined;
  const order = { type, file: path.resolve(file), settings: forData(deployment) };
  const server = forkServer(serverEntry(installation), order, (report) => {
    if (report.type === 'copied') summary = report.summary;
  });
  // It clears up before it ends, and we wait for that.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, server.interrupt);
  const cause = await server.ended;
  if (!summary) throw new CommandError(cause);
  return summary;
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function contents({ rows, files }: BackupSummary): string {
  return `${counted(rows, 'row')} and ${counted(files, 'file')}`;
}

export async function backup(file: string, installation: Installation): Promise<void> {
  const summary = await copy('backup', file, readDeployment(), installation);
  console.log(`Backed up ${contents(summary)} to ${file} (${formatSize(summary.bytes)}).`);
  console.log('It holds the data key and everything that the key protects. Keep it private.');
  if (summary.missingFiles === 0) return;
  throw new CommandError(
    `The backup can be restored, but lacks ${counted(summary.missingFiles, 'file')} that the file store does not have. Check that these are the server's own settings.`,
  );
}

export async function restore(file: string, installation: Installation): Promise<void> {
  const deployment = readDeployment();
  const summary = await copy('restore', file, deployment, installation);
  const time = formatTime(new Date(summary.madeAt), deployment.settings.HRM_TIME_ZONE);
  console.log(`Restored ${contents(summary)}, as they were at ${time}.`);
  if (summary.missingFiles > 0) {
    console.warn(`It lacks ${counted(summary.missingFiles, 'file')}, lost before the backup.`);
  }
  for (const statement of summary.notApplied ?? []) {
    console.warn(`A table that was made by hand has its rows, but this failed: ${statement}`);
  }
  console.log(`Run hrm ${summary.isDemo ? 'demo' : 'start'} with the same settings.`);
}
