import { setPortalSettings } from '@/lib/bff/settings';
import { CommandError } from '../command-error';
import { deploymentOf, forPortal } from '../settings/deployment';
import { readEnvironment } from '../settings/environment';
import { parseSettings } from '../settings/parse';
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

/** `hrm doctor`: ends in an error if anything fails. */
export async function doctor(loginName: string | undefined): Promise<void> {
  const settings = parseSettings(readEnvironment());
  // It seals nothing, so it has no secret to store.
  const portal = forPortal(
    deploymentOf({ ...settings, HRM_SESSION_SECRET: [] }, false, settings.PORT),
    new Set(),
  );
  if (!portal.existing)
    throw new CommandError('hrm doctor checks an existing server. Set HRM_SERVER_URL.');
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
