import type { MappedCall } from '@/lib/common/existing-screens';
import type { ExistingServer } from '@/lib/common/existing-server';

export interface ExistingSettings {
  /** The part that pages may know. */
  shown: ExistingServer;
  /** That server's routes, as `METHOD /path`. */
  calls: Partial<Record<MappedCall, string>>;
  /** How the addresses of its files begin. Each ends in a slash. */
  filePrefixes: string[];
  /** The certificates of a private authority, as PEM. */
  authority?: string;
}

/** Where one of the two tokens comes back from a central page. */
export interface TokenSource {
  parameter?: string;
  cookie?: string;
}

/** A central sign-on page that hands over tokens. */
export interface CentralSettings {
  loginUrl: string;
  logoutUrl?: string;
  /** The parameter that carries our return address. */
  returnParameter: string;
  token: TokenSource;
  providerToken: TokenSource;
  providerHeader?: string;
}

export interface PortalSettings {
  /** The origin that browsers use, without a path. */
  publicUrl: string;
  /** Ends in the server's prefix. Absent while the bundled server is starting. */
  serverUrl?: string;
  /** For a bundled server on another host. */
  linkSecret?: string;
  /** Below `serverUrl`, or a whole address; `{userId}` stands for the user. */
  socketPath: string;
  /** Absent with the bundled server. */
  existing?: ExistingSettings;
  sso: 'none' | 'oidc' | 'cas' | 'token';
  /** Present when `sso` is `token`. */
  central?: CentralSettings;
  cookieName: string;
  demo: boolean;
  timeZone: string;
  /** The company's own search page. */
  searchUrl?: string;
  /** A kkFileView service. */
  previewUrl?: string;
  /** The origins that may frame the external-mail screen. */
  embedOrigins: string[];
  /** The first seals; any of them opens. */
  sessionSecrets: string[];
  /** From a login name in lower case to the address that it is sent to after signing in. */
  issueTrackers: Map<string, string>;
  /** The in-app paths of the files in `public/`. */
  publicFiles: Set<string>;
}

// Next bundles middleware, pages and route handlers apart from the Node server. They all run in one
// process, but share no module, so the settings are kept on the global object.
const SETTINGS = Symbol.for('hrm.portal-settings');
const holder = globalThis as { [SETTINGS]?: PortalSettings };

export function setPortalSettings(settings: PortalSettings): void {
  holder[SETTINGS] = settings;
}

export function portalSettings(): PortalSettings {
  const settings = holder[SETTINGS];
  if (!settings) throw new Error('Start the portal with `hrm` or an npm script, not with `next`');
  return settings;
}

export function isHttps(): boolean {
  return portalSettings().publicUrl.startsWith('https:');
}
