/** What the `hrm` command and the bundled server, which it forks, tell each other. */

import type { ChatService } from './chat';

export interface OidcSettings {
  issuer: string;
  clientId: string;
  /** Absent for a public client, which PKCE alone protects. */
  clientSecret?: string;
  /** Where the secret goes in a token request: the Authorization header, or the form. */
  clientAuth: 'basic' | 'post';
  scope: string;
  /** The claim that is compared with login names when an identity is first seen. */
  loginClaim: string;
}

export interface CasSettings {
  /** What comes before `/login`, without a slash at its end. */
  url: string;
  version: '2' | '3';
  /** The attribute that is compared with login names, in place of the CAS user. */
  loginAttribute?: string;
}

/** A company's own app at DingTalk, which sends work notices. */
export interface DingTalkApp {
  key: string;
  secret: string;
  agentId: number;
}

export interface S3Settings {
  /** Without the bucket, and without a slash at its end. */
  url: string;
  bucket: string;
  /** What each object's name begins with: nothing, or a path that ends in a slash. */
  prefix: string;
  region: string;
  accessKey: string;
  secretKey: string;
  /** Whether the bucket's name goes in the path or before the host. */
  addressing: 'path' | 'host';
  /** How long the store may be silent in one try. */
  timeoutSeconds: number;
}

/** Limits on what may be uploaded, in bytes. */
export interface UploadLimits {
  file: number;
  picture: number;
  mailAttachments: number;
  mailImport: number;
  recording: number;
  diskFile: number;
}

export interface ServerSettings {
  /** 0 chooses a free one. */
  port: number;
  /** For portals on other hosts: where to listen in place of loopback, and what they must show. */
  link?: { host: string; secret: string };
  metricsToken?: string;
  /** The origin that browsers use, without a path. */
  publicUrl: string;
  dataDir: string;
  databaseUrl?: string;
  /** Without it, files are kept in the data folder. */
  s3?: S3Settings;
  dataKey: string;
  timeZone: string;
  sessionIdleMinutes: number;
  mailPollSeconds: number;
  uploadLimits: UploadLimits;
  /** Where each chat service's robots answer. Without them no chat message leaves. */
  robotUrls?: Record<ChatService, string>;
  dingTalkApp?: DingTalkApp;
  /** Where the embedded database backs itself up each night, and how many backups stay. */
  nightlyBackup?: { folder: string; keep: number };
  logLevel: string;
  oidc?: OidcSettings;
  cas?: CasSettings;
  /** Present when the made-up company is served. */
  demo?: { password: string };
}

/** Where a company's data lies. A backup or a restore never makes up a key, so there may be none. */
export type DataSettings = Pick<ServerSettings, 'dataDir' | 'databaseUrl' | 's3' | 'logLevel'> & {
  dataKey?: string;
};

export type DoctorSettings = DataSettings & Pick<ServerSettings, 'oidc' | 'cas'>;

/** One line of `hrm doctor`. Unless it is `ok`, its note says what to do. */
export interface Finding {
  verdict: 'ok' | 'warn' | 'FAIL';
  subject: string;
  note: string;
}

/** What a backup holds. */
export interface BackupSummary {
  /** In ISO 8601. */
  madeAt: string;
  isDemo: boolean;
  rows: number;
  files: number;
  /** The size of the backup itself. */
  bytes: number;
  /** Files that rows point at, but that were lost before the backup was made. */
  missingFiles: number;
  /** After a restore: the SQL for tables made by hand that this database refused. */
  notApplied?: string[];
}

/** The one message that the server waits for after it is forked. */
export type ServerOrder =
  | { type: 'serve'; settings: ServerSettings }
  | { type: 'reset-password'; settings: ServerSettings; loginName: string }
  | { type: 'doctor'; settings: DoctorSettings }
  | { type: 'backup' | 'restore'; settings: DataSettings; file: string };

export interface DemoAccount {
  loginName: string;
  description: string;
}

export type ServerReport =
  | { type: 'progress'; message: string }
  /** `setupLink` comes for as long as the administrator has no password. */
  | { type: 'ready'; port: number; setupLink?: string; demoAccounts?: DemoAccount[] }
  | { type: 'reset-link'; link: string }
  | { type: 'examined'; findings: Finding[] }
  | { type: 'copied'; summary: BackupSummary }
  /** One line that names the cause. The server exits after it, and starting again won't help. */
  | { type: 'fatal'; message: string };
