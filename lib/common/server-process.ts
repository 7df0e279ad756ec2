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
  /** Loopback port to listen on; 0 chooses a free one. */
  port: number;
  /** The origin that browsers use, without a path. */
  publicUrl: string;
  dataDir: string;
  databaseUrl?: string;
  dataKey: string;
  timeZone: string;
  sessionIdleMinutes: number;
  mailPollSeconds: number;
  uploadLimits: UploadLimits;
  /** Where each chat service's robots answer. Without them no chat message leaves. */
  robotUrls?: Record<ChatService, string>;
  dingTalkApp?: DingTalkApp;
  logLevel: string;
  oidc?: OidcSettings;
  cas?: CasSettings;
  /** Present when the made-up company is served. */
  demo?: { password: string };
}

/** The one message that the server waits for after it is forked. */
export type ServerOrder =
  | { type: 'serve'; settings: ServerSettings }
  | { type: 'reset-password'; settings: ServerSettings; loginName: string };

export interface DemoAccount {
  loginName: string;
  description: string;
}

export type ServerReport =
  | { type: 'progress'; message: string }
  /** `setupLink` comes for as long as the administrator has no password. */
  | { type: 'ready'; port: number; setupLink?: string; demoAccounts?: DemoAccount[] }
  | { type: 'reset-link'; link: string }
  /** One line that names the cause. The server exits after it, and starting again won't help. */
  | { type: 'fatal'; message: string };
