import { CommandError } from '../command-error';
import type { Environment } from './environment';
import { settingsSchema, type Settings } from './schema';

function tokenConflictIn(settings: Settings): string | undefined {
  if (!settings.HRM_SERVER_URL) {
    return "HRM_SSO cannot be token without HRM_SERVER_URL, since the tokens are an existing server's";
  }
  if (!settings.HRM_SSO_LOGIN_URL) return 'HRM_SSO_LOGIN_URL is needed when HRM_SSO is token';
  const hasSecond = settings.HRM_SSO_PROVIDER_TOKEN_PARAM ?? settings.HRM_SSO_PROVIDER_TOKEN_COOKIE;
  if (hasSecond && !settings.HRM_SSO_TOKEN_HEADER) {
    return "HRM_SSO_TOKEN_HEADER is needed, to name the header that carries the provider's token";
  }
  const cookies = [settings.HRM_SSO_TOKEN_COOKIE, settings.HRM_SSO_PROVIDER_TOKEN_COOKIE];
  if (!cookies.includes(settings.HRM_COOKIE_NAME)) return undefined;
  return `HRM_COOKIE_NAME must be another name than ${settings.HRM_COOKIE_NAME}, since the central page's cookie has that one`;
}

/** What is wrong with settings that are each good by themselves. */
function conflictIn(settings: Settings): string | undefined {
  const { HRM_PREVIEW_URL: previewUrl } = settings;
  if (previewUrl && new URL(previewUrl).origin === settings.HRM_PUBLIC_URL) {
    return "HRM_PREVIEW_URL must have another host or port than HRM_PUBLIC_URL, or a file's scripts could run as the portal";
  }
  const app = ['HRM_DINGTALK_APP_KEY', 'HRM_DINGTALK_APP_SECRET', 'HRM_DINGTALK_AGENT_ID'] as const;
  const lacking = app.filter((key) => !settings[key]);
  if (lacking.length % app.length > 0)
    return `${lacking.join(' and ')} must be set too, for work notices`;
  const store = ['HRM_S3_URL', 'HRM_S3_BUCKET', 'HRM_S3_ACCESS_KEY', 'HRM_S3_SECRET_KEY'] as const;
  const unset = store.filter((key) => !settings[key]);
  if (unset.length % store.length > 0) return `${unset.join(' and ')} must be set too, for S3`;
  if (settings.HRM_LINK_URL && settings.HRM_SERVER_URL)
    return 'HRM_LINK_URL is for a bundled server and HRM_SERVER_URL for an existing one; set only one';
  if (settings.HRM_LINK_URL && !settings.HRM_LINK_SECRET)
    return 'HRM_LINK_SECRET must be set too, the same as on the server';
  if (settings.HRM_SSO === 'token') return tokenConflictIn(settings);
  if (settings.HRM_SSO === 'none') return undefined;
  if (settings.HRM_SERVER_URL) {
    return `HRM_SSO cannot be ${settings.HRM_SSO} with HRM_SERVER_URL, since it is the bundled server that verifies the sign-on`;
  }
  const needed = {
    oidc: ['HRM_SSO_ISSUER', 'HRM_SSO_CLIENT_ID'],
    cas: ['HRM_SSO_CAS_URL'],
  } as const;
  const missing = needed[settings.HRM_SSO].find((key) => !settings[key]);
  return missing && `${missing} is needed when HRM_SSO is ${settings.HRM_SSO}`;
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
