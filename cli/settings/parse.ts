import { CommandError } from '../command-error';
import type { Environment } from './environment';
import { settingsSchema, type Settings } from './schema';

/** What is wrong with settings that are each good by themselves. */
function conflictIn(settings: Settings): string | undefined {
  const { HRM_PREVIEW_URL: previewUrl } = settings;
  if (previewUrl && new URL(previewUrl).origin === settings.HRM_PUBLIC_URL) {
    return "HRM_PREVIEW_URL must have another host or port than HRM_PUBLIC_URL, or a file's scripts could run as the portal";
  }
  if (settings.HRM_SSO !== 'oidc') return undefined;
  if (settings.HRM_SERVER_URL) {
    return 'HRM_SSO cannot be oidc with HRM_SERVER_URL, since it is the bundled server that verifies the sign-on';
  }
  const missing = (['HRM_SSO_ISSUER', 'HRM_SSO_CLIENT_ID'] as const).find((key) => !settings[key]);
  return missing && `${missing} is needed when HRM_SSO is oidc`;
}

export function parseSettings(environment: Environment): Settings {
  const { data, error } = settingsSchema.safeParse(environment);
  const fault = data
    ? conflictIn(data)
    : error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}`).join('; ');
  if (!data || fault) throw new CommandError(`Bad setting: ${fault}.`);
  return data;
}

/** Most likely misspelt, and so worth a warning. */
export function unknownSettings(environment: Environment): string[] {
  const isUnknown = (name: string): boolean => !(name in settingsSchema.shape);
  return Object.keys(environment).filter((name) => name.startsWith('HRM_') && isUnknown(name));
}
