import { setPortalSettings } from '@/lib/bff/settings';
import type { Finding } from '@/lib/common/server-process';
import { CommandError } from '../command-error';
import type { Installation } from '../installation';
import { deploymentOf, forPortal } from '../settings/deployment';
import { readEnvironment } from '../settings/environment';
import { parseSettings, unknownSettings } from '../settings/parse';
import { checkBundled } from './check-bundled';
import { checkExisting, type Line } from './check-existing';
import { signIn } from './sign-in';

const MEANINGS: Record<Line['verdict'], string> = {
  ok: 'work',
  odd: 'answer in an unexpected shape',
  FAIL: 'fail',
  old: 'open in the old app',
  none: 'are not available',
};

/** A server's words must not be able to steer the terminal. */
function print(text: string): void {
  console.log(text.replace(/\p{Cc}/gu, ' ').slice(0, 400));
}

function report(findings: Finding[]): void {
  for (const { verdict, subject, note } of findings)
    print(`${verdict.padEnd(6)}${subject}: ${note}`);
  const count = (wanted: Finding['verdict']): number =>
    findings.filter(({ verdict }) => verdict === wanted).length;
  const summary = `\n${count('ok')} fine, ${count('warn')} to look at, ${count('FAIL')} to fix.`;
  if (count('FAIL') > 0) throw new CommandError(summary);
  console.log(summary);
}

/** `hrm doctor`: ends in an error if anything fails. */
export async function doctor(
  loginName: string | undefined,
  installation: Installation,
): Promise<void> {
  const environment = readEnvironment();
  const settings = parseSettings(environment);
  if (!settings.HRM_SERVER_URL && !loginName) {
    const deployment = deploymentOf(settings, false, settings.PORT);
    return report(await checkBundled(deployment, installation, unknownSettings(environment)));
  }
  // It seals nothing, so it has no secret to store.
  const portal = forPortal(
    deploymentOf({ ...settings, HRM_SESSION_SECRET: [] }, false, settings.PORT),
    new Set(),
  );
  if (!portal.existing)
    throw new CommandError('hrm doctor LOGIN checks an existing server. Set HRM_SERVER_URL.');
  setPortalSettings(portal);

  const verdicts: string[] = [];
  for await (const { verdict, subject, notes = [] } of checkExisting(
    portal.existing.shown,
    await signIn(settings, loginName),
  )) {
    verdicts.push(verdict);
    print(verdict.padEnd(6) + subject);
    for (const note of notes) print(`        ${note}`);
  }
  const counts = Object.entries(MEANINGS).map(
    ([verdict, meaning]) => `${verdicts.filter((one) => one === verdict).length} ${meaning}`,
  );
  const summary = `\n${counts.join(', ')}.`;
  if (verdicts.includes('FAIL')) throw new CommandError(summary);
  console.log(summary);
}
