import { X509Certificate } from 'node:crypto';
import type { CentralSettings, ExistingSettings, PortalSettings } from '@/lib/bff/settings';
import { MAPPED_CALLS, WELFARE_SCREEN } from '@/lib/common/existing-screens';
import { CommandError, errorCode } from '../command-error';
import { readTextFile } from './environment';
import type { Settings } from './schema';
import { serverMap, type ServerMap } from './server-map';

/** The only permissions whose names every such server is known to share. */
const SHARED_PERMISSIONS = ['welfare:wish:add', 'welfare:wish:edit'];

function fromFile<Value>(name: string, file: string, read: (text: string) => Value): Value {
  try {
    return read(readTextFile(file));
  } catch (error) {
    const code = errorCode(error);
    const cause =
      code?.startsWith('E') && !code.includes('_')
        ? `it cannot be read (${code})`
        : (error as Error).message;
    throw new CommandError(`Bad setting: ${name} names ${file}, but ${cause}.`);
  }
}

function parseMap(text: string): ServerMap {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not JSON: ${(error as Error).message.replace(/\s+/g, ' ')}`, {
      cause: error,
    });
  }
  const { data, error } = serverMap.safeParse(json);
  if (data) return data;
  throw new Error(
    error.issues.map(({ path, message }) => `${path.join('.') || 'it'} ${message}`).join('; '),
  );
}

function parseAuthority(text: string): string {
  try {
    new X509Certificate(text);
    return text;
  } catch (cause) {
    throw new Error('it holds no certificate in PEM form', { cause });
  }
}

/** The draft call has a path that servers share, and so is only ever replaced. */
function withheldBy({ calls }: ServerMap): string[] {
  const unmapped = Object.entries(MAPPED_CALLS).filter(
    ([name]) => name !== 'mailDraft' && !calls[name],
  );
  return [...unmapped.map(([, route]) => route), ...(calls.welfareList ? [] : [WELFARE_SCREEN])];
}

function centralOf(settings: Settings): CentralSettings | undefined {
  const { HRM_SSO, HRM_SSO_LOGIN_URL: loginUrl } = settings;
  if (HRM_SSO !== 'token' || !loginUrl) return undefined;
  return {
    loginUrl,
    logoutUrl: settings.HRM_SSO_LOGOUT_URL,
    returnParameter: settings.HRM_SSO_RETURN_PARAM,
    token: { parameter: settings.HRM_SSO_TOKEN_PARAM, cookie: settings.HRM_SSO_TOKEN_COOKIE },
    providerToken: {
      parameter: settings.HRM_SSO_PROVIDER_TOKEN_PARAM,
      cookie: settings.HRM_SSO_PROVIDER_TOKEN_COOKIE,
    },
    providerHeader: settings.HRM_SSO_TOKEN_HEADER,
  };
}

/** What the portal needs in front of a company's own server. It reads the files that are named. */
export function forExistingServer(
  settings: Settings,
): Pick<PortalSettings, 'socketPath' | 'central'> & { existing: ExistingSettings } {
  const { HRM_SERVER_MAP: mapFile, HRM_SERVER_CA_FILE: caFile } = settings;
  const map = mapFile ? fromFile('HRM_SERVER_MAP', mapFile, parseMap) : parseMap('{}');
  return {
    socketPath: map.socket ?? settings.HRM_SERVER_SOCKET_PATH,
    central: centralOf(settings),
    existing: {
      shown: {
        withheld: withheldBy(map),
        menu: map.menu,
        permissions: {
          ...Object.fromEntries(SHARED_PERMISSIONS.map((name) => [name, name])),
          ...map.permissions,
        },
        legacyUrl: settings.HRM_LEGACY_URL,
      },
      calls: map.calls,
      filePrefixes: settings.HRM_SERVER_FILE_HOSTS,
      authority: caFile && fromFile('HRM_SERVER_CA_FILE', caFile, parseAuthority),
    },
  };
}
