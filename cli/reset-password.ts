import { existsSync } from 'node:fs';
import { CommandError } from './command-error';
import { serverEntry, type Installation } from './installation';
import { forkServer } from './server-child';
import { deploymentOf, forServer, settingForOtherHost } from './settings/deployment';
import { readEnvironment } from './settings/environment';
import { parseSettings } from './settings/parse';

export async function resetPassword(loginName: string, installation: Installation): Promise<void> {
  const settings = parseSettings(readEnvironment());
  const elsewhere = settingForOtherHost(settings);
  if (elsewhere) {
    throw new CommandError(`With ${elsewhere} set, passwords are reset on that server.`);
  }
  const deployment = deploymentOf(settings, false, settings.PORT);
  // Run from the wrong folder, this would otherwise found an empty company and reset that.
  if (!settings.DATABASE_URL && !existsSync(deployment.dataDir)) {
    throw new CommandError(`There is no data folder at ${deployment.dataDir}. Set HRM_DATA_DIR.`);
  }

  let link: string | undefined;
  const order = { type: 'reset-password', settings: forServer(deployment), loginName } as const;
  const server = forkServer(serverEntry(installation), order, (report) => {
    if (report.type !== 'reset-link') return;
    link = report.link;
    console.log(`Set the password of ${loginName} with this single-use link:\n  ${link}`);
  });
  const cause = await server.ended;
  if (!link) throw new CommandError(cause);
}
