/** Turns checked settings into what the portal and the bundled server are each given. */
import path from 'node:path';
import type { PortalSettings } from '@/lib/bff/settings';
import { API_PREFIX } from '@/lib/common/paths';
import type {
  CasSettings,
  DataSettings,
  DingTalkApp,
  DoctorSettings,
  OidcSettings,
  S3Settings,
  ServerSettings,
} from '@/lib/common/server-process';
import { forExistingServer } from './existing';
import type { Settings } from './schema';
import { existingSecret, storedSecret } from './secrets';

export interface Deployment {
  settings: Settings;
  isDemo: boolean;
  dataDir: string;
  publicUrl: string;
}

const MB = 1024 * 1024;

export function listensEverywhere({ HOST }: Settings): boolean {
  return HOST === '0.0.0.0' || HOST === '::';
}

/** The one that says that the server is not ours to start, if any does. */
export function settingForOtherHost(settings: Settings): string | undefined {
  return (['HRM_SERVER_URL', 'HRM_LINK_URL'] as const).find((name) => settings[name]);
}

function defaultPublicUrl(settings: Settings, port: number): string {
  const host = listensEverywhere(settings) ? '127.0.0.1' : settings.HOST;
  return new URL(`http://${host.includes(':') ? `[${host}]` : host}:${port}`).origin;
}

/** `port` is the one really taken, which differs from the setting when that is 0. */
export function deploymentOf(settings: Settings, isDemo: boolean, port: number): Deployment {
  return {
    settings,
    isDemo,
    dataDir: path.resolve(settings.HRM_DATA_DIR ?? (isDemo ? '.hrm-demo' : '.hrm-data')),
    publicUrl: settings.HRM_PUBLIC_URL ?? defaultPublicUrl(settings, port),
  };
}

function oidcSettings(settings: Settings): OidcSettings | undefined {
  const { HRM_SSO_ISSUER: issuer, HRM_SSO_CLIENT_ID: clientId } = settings;
  if (settings.HRM_SSO !== 'oidc' || !issuer || !clientId) return undefined;
  return {
    issuer,
    clientId,
    clientSecret: settings.HRM_SSO_CLIENT_SECRET,
    clientAuth: settings.HRM_SSO_CLIENT_AUTH,
    scope: settings.HRM_SSO_SCOPE,
    loginClaim: settings.HRM_SSO_LOGIN_CLAIM,
  };
}

function casSettings(settings: Settings): CasSettings | undefined {
  const {
    HRM_SSO_CAS_URL: url,
    HRM_SSO_CAS_VERSION: version,
    HRM_SSO_CAS_ATTRIBUTE: loginAttribute,
  } = settings;
  return settings.HRM_SSO === 'cas' && url ? { url, version, loginAttribute } : undefined;
}

function dingTalkApp(settings: Settings): DingTalkApp | undefined {
  const {
    HRM_DINGTALK_APP_KEY: key,
    HRM_DINGTALK_APP_SECRET: secret,
    HRM_DINGTALK_AGENT_ID: agentId,
  } = settings;
  return key && secret && agentId ? { key, secret, agentId } : undefined;
}

function s3Settings(settings: Settings): S3Settings | undefined {
  const {
    HRM_S3_URL: url,
    HRM_S3_BUCKET: bucket,
    HRM_S3_ACCESS_KEY: accessKey,
    HRM_S3_SECRET_KEY: secretKey,
    HRM_S3_PREFIX: prefix,
    HRM_S3_REGION: region,
    HRM_S3_ADDRESSING: addressing,
    HRM_S3_TIMEOUT_SECONDS: timeoutSeconds,
  } = settings;
  if (!url || !bucket || !accessKey || !secretKey) return undefined;
  return { url, bucket, accessKey, secretKey, prefix, region, addressing, timeoutSeconds };
}

function nightlyBackup({ settings, isDemo, dataDir }: Deployment): ServerSettings['nightlyBackup'] {
  const { HRM_BACKUP_DIR: folder = path.join(dataDir, 'backups'), HRM_BACKUP_KEEP: keep } =
    settings;
  const isWanted = keep > 0 && !isDemo && !settings.DATABASE_URL;
  return isWanted ? { folder: path.resolve(folder), keep } : undefined;
}

export function forData({ settings, dataDir }: Deployment): DataSettings {
  return {
    dataDir,
    databaseUrl: settings.DATABASE_URL,
    s3: s3Settings(settings),
    dataKey: settings.HRM_DATA_KEY ?? existingSecret(dataDir, 'data-key'),
    logLevel: settings.HRM_LOG_LEVEL,
  };
}

export function forDoctor(deployment: Deployment): DoctorSettings {
  const { settings } = deployment;
  return { ...forData(deployment), oidc: oidcSettings(settings), cas: casSettings(settings) };
}

export function forServer(deployment: Deployment): ServerSettings {
  const { settings, isDemo, dataDir, publicUrl } = deployment;
  return {
    port: 0,
    publicUrl,
    dataDir,
    databaseUrl: settings.DATABASE_URL,
    s3: s3Settings(settings),
    dataKey: settings.HRM_DATA_KEY ?? storedSecret(dataDir, 'data-key'),
    timeZone: settings.HRM_TIME_ZONE,
    sessionIdleMinutes: settings.HRM_SESSION_IDLE_MINUTES,
    mailPollSeconds: settings.HRM_MAIL_POLL_SECONDS,
    uploadLimits: {
      file: settings.HRM_MAX_FILE_MB * MB,
      picture: settings.HRM_MAX_IMAGE_MB * MB,
      mailAttachments: settings.HRM_MAX_MAIL_ATTACHMENTS_MB * MB,
      mailImport: settings.HRM_MAX_MAIL_IMPORT_MB * MB,
      recording: settings.HRM_MAX_RECORDING_MB * MB,
      diskFile: settings.HRM_MAX_DISK_FILE_MB * MB,
    },
    robotUrls: isDemo
      ? undefined
      : {
          wecom: settings.HRM_WECOM_ROBOT_URL,
          dingtalk: settings.HRM_DINGTALK_ROBOT_URL,
          feishu: settings.HRM_FEISHU_ROBOT_URL,
        },
    dingTalkApp: isDemo ? undefined : dingTalkApp(settings),
    nightlyBackup: nightlyBackup(deployment),
    logLevel: settings.HRM_LOG_LEVEL,
    metricsToken: settings.HRM_METRICS_TOKEN,
    oidc: oidcSettings(settings),
    cas: casSettings(settings),
    demo: isDemo ? { password: settings.HRM_DEMO_PASSWORD } : undefined,
  };
}

export function forPortal(deployment: Deployment, publicFiles: Set<string>): PortalSettings {
  const { settings, isDemo, dataDir, publicUrl } = deployment;
  const bundled = !settings.HRM_SERVER_URL;
  return {
    publicUrl,
    serverUrl: settings.HRM_LINK_URL ? settings.HRM_LINK_URL + API_PREFIX : settings.HRM_SERVER_URL,
    linkSecret: settings.HRM_LINK_URL && settings.HRM_LINK_SECRET,
    ...(bundled ? { socketPath: '/message-center/{userId}' } : forExistingServer(settings)),
    cookieName: settings.HRM_COOKIE_NAME,
    sso: settings.HRM_SSO,
    demo: isDemo && bundled,
    timeZone: settings.HRM_TIME_ZONE,
    searchUrl: settings.HRM_SEARCH_URL,
    previewUrl: settings.HRM_PREVIEW_URL,
    embedOrigins: settings.HRM_EMBED_ORIGINS,
    sessionSecrets: settings.HRM_SESSION_SECRET ?? [storedSecret(dataDir, 'session-secret')],
    issueTrackers: settings.HRM_ISSUE_TRACKER_MAP,
    publicFiles,
  };
}
