import * as z from 'zod';
import { addressList } from '@/lib/bff/server/client-address';
import { API_PREFIX, BASE_PATH, TOKEN_NAME } from '@/lib/common/paths';
import { socketAddress } from './server-map';

// Each message completes a sentence that begins with the setting's name. None repeats the value,
// which may be a secret.

const MIN_SECRET_LENGTH = 32;

const ORIGIN = /^https?:\/\/[\p{L}\p{N}._-]+(:\d+)?\/?$/iu;

export const DEFAULT_DEMO_PASSWORD = 'demo-password';

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

function isWebAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
}

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${min} to ${max}`;
  const isInRange = (text: string): boolean => /^\d+$/.test(text) && +text >= min && +text <= max;
  return z.string().refine(isInRange, error).transform(Number);
}

function webAddress(example: string): z.ZodString {
  const isPlain = (text: string): boolean => isWebAddress(text) && !/[?#@]/.test(text);
  return z.string().refine(isPlain, `must be an address such as ${example}`);
}

const commaList = z.string().transform((text) =>
  text
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean),
);

const publicUrl = webAddress('https://hr.example.com')
  .transform((text) => new URL(text))
  .refine(
    (url) => ['', BASE_PATH].includes(url.pathname.replace(/\/$/, '')),
    `must have no path but ${BASE_PATH}`,
  )
  .transform((url) => url.origin);

const serverUrl = webAddress('https://hr.example.com/hrmserver').transform((text) => {
  const { origin, pathname } = new URL(text);
  return origin + (pathname.replace(/\/+$/, '') || API_PREFIX);
});

function robotUrl(usual: string): z.ZodType<string, string | undefined> {
  return webAddress(usual)
    .transform((text) => text.replace(/\/+$/, ''))
    .default(usual);
}

const sessionSecrets = commaList.refine(
  (secrets) => secrets.length > 0 && secrets.every((secret) => secret.length >= MIN_SECRET_LENGTH),
  `must be secrets of at least ${MIN_SECRET_LENGTH} characters, separated by commas`,
);

const issueTrackers = commaList
  .transform((entries) => entries.map((entry) => entry.split(/\s*=\s*(.*)/, 2)))
  .refine(
    (pairs) => pairs.every(([name, address = '']) => name && isWebAddress(address)),
    'must be pairs such as alice=https://issues.example.com, separated by commas',
  )
  .transform(
    (pairs) =>
      new Map(
        pairs.map(([name = '', address = '']) => [name.toLowerCase(), new URL(address).href]),
      ),
  );

const origins = commaList
  .refine(
    (entries) => entries.every((entry) => ORIGIN.test(entry) && URL.canParse(entry)),
    'must be origins such as https://ats.example.com, without a path or *, separated by commas',
  )
  .transform((entries) => entries.map((entry) => new URL(entry).origin));

/** Each becomes the start of an address. A bare host stands for both schemes. */
const fileHosts = commaList
  .transform((entries) =>
    entries.flatMap((entry) =>
      entry.includes('://') ? entry : [`http://${entry}`, `https://${entry}`],
    ),
  )
  .refine(
    (entries) => entries.every((entry) => isWebAddress(entry) && !/[?#@*[]/.test(entry)),
    'must be hosts or addresses such as files.example.com or http://10.0.0.5:8080/upload, separated by commas',
  )
  .transform((entries) => entries.map((entry) => new URL(entry).href.replace(/\/?$/, '/')));

/** It may have a query or a fragment of its own. */
function page(example: string): z.ZodString {
  return z.string().refine(isWebAddress, `must be an address such as ${example}`);
}

/** Of a cookie, a header or a parameter. */
const name = z.string().regex(/^[\w.-]{1,64}$/, 'must be a name of letters, digits, _, . and -');

/** It travels in a header. */
const token = z
  .string()
  .regex(
    new RegExp(`^[!-~]{${MIN_SECRET_LENGTH},200}$`),
    `must be ${MIN_SECRET_LENGTH} to 200 letters, digits or signs, without spaces`,
  );

const megabytes = wholeNumber(1, 100_000);

export const settingsSchema = z.object({
  PORT: wholeNumber(0, 65_535).default(3000),
  HOST: z
    .string()
    .regex(/^([\w.-]+|[\da-f]*:[\da-f.]*:[\da-f:.]*)$/i, 'must be a host name or an IP address')
    .default('127.0.0.1'),
  HRM_PUBLIC_URL: publicUrl.optional(),
  HRM_TRUSTED_PROXIES: commaList
    .refine(
      (entries) => succeeds(() => addressList(entries)),
      'must be IP addresses or ranges such as 10.0.0.0/8, separated by commas',
    )
    .default([]),

  HRM_DATA_DIR: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be an address such as postgres://user:password@host/hrm')
    .optional(),
  HRM_SESSION_SECRET: sessionSecrets.optional(),
  HRM_DATA_KEY: z
    .string()
    .min(MIN_SECRET_LENGTH, `must have at least ${MIN_SECRET_LENGTH} characters`)
    .optional(),
  HRM_BACKUP_DIR: z.string().optional(),
  HRM_BACKUP_KEEP: wholeNumber(0, 366).default(7),

  HRM_S3_URL: webAddress('https://s3.example.com')
    .transform((text) => text.replace(/\/+$/, ''))
    .refine(
      (text) => new URL(text).pathname === '/',
      'must have no path; the bucket goes in HRM_S3_BUCKET',
    )
    .optional(),
  HRM_S3_BUCKET: z
    .string()
    .regex(
      /^[a-z\d][a-z\d.-]{1,61}[a-z\d]$/,
      'must be a name of 3 to 63 small letters, digits, . and -',
    )
    .optional(),
  HRM_S3_ACCESS_KEY: z.string().optional(),
  HRM_S3_SECRET_KEY: z.string().optional(),
  HRM_S3_REGION: z
    .string()
    .regex(/^[a-z\d]+(-[a-z\d]+)*$/i, 'must be a region such as us-east-1')
    .default('us-east-1'),
  HRM_S3_PREFIX: z
    .string()
    .max(200, 'must have at most 200 characters')
    .regex(/^\/?\w[\w.-]*(\/\w[\w.-]*)*\/?$/, 'must be a path such as hrm/files')
    .transform((text) => `${text.replace(/^\/|\/$/g, '')}/`)
    .default(''),
  HRM_S3_ADDRESSING: z.enum(['path', 'host'], 'must be path or host').default('path'),
  HRM_S3_TIMEOUT_SECONDS: wholeNumber(1, 180).default(30),

  HRM_LINK_URL: webAddress('http://10.0.0.5:3001')
    .transform((text) => new URL(text).origin)
    .optional(),
  HRM_LINK_SECRET: token.optional(),
  HRM_METRICS_TOKEN: token.optional(),

  HRM_SERVER_URL: serverUrl.optional(),
  HRM_SERVER_SOCKET_PATH: socketAddress.default('/message-center/{userId}'),
  HRM_SERVER_MAP: z.string().optional(),
  HRM_SERVER_FILE_HOSTS: fileHosts.default([]),
  HRM_SERVER_CA_FILE: z.string().optional(),
  HRM_LEGACY_URL: page('https://hr.example.com/old')
    .transform((text) => text.replace(/\/+$/, ''))
    .optional(),
  HRM_COOKIE_NAME: name.default(TOKEN_NAME),

  HRM_SSO: z
    .enum(['none', 'oidc', 'cas', 'token'], 'must be none, oidc, cas or token')
    .default('none'),
  HRM_SSO_ISSUER: webAddress('https://id.example.com/realms/staff').optional(),
  HRM_SSO_CLIENT_ID: z.string().optional(),
  HRM_SSO_CLIENT_SECRET: z.string().optional(),
  HRM_SSO_CLIENT_AUTH: z.enum(['basic', 'post'], 'must be basic or post').default('basic'),
  HRM_SSO_SCOPE: z
    .string()
    .regex(/(^| )openid( |$)/, 'must include openid, with spaces between the scopes')
    .default('openid profile email'),
  HRM_SSO_LOGIN_CLAIM: z.string().default('preferred_username'),
  HRM_SSO_CAS_URL: webAddress('https://cas.example.com/cas')
    .transform((text) => text.replace(/(\/login)?\/*$/, ''))
    .optional(),
  HRM_SSO_CAS_VERSION: z.enum(['2', '3'], 'must be 2 or 3').default('3'),
  HRM_SSO_CAS_ATTRIBUTE: name.optional(),
  HRM_SSO_LOGIN_URL: page('https://sso.example.com/login').optional(),
  HRM_SSO_LOGOUT_URL: page('https://sso.example.com/logout').optional(),
  HRM_SSO_RETURN_PARAM: name.default('redirect'),
  HRM_SSO_TOKEN_PARAM: name.default('token'),
  HRM_SSO_TOKEN_COOKIE: name.optional(),
  HRM_SSO_PROVIDER_TOKEN_PARAM: name.optional(),
  HRM_SSO_PROVIDER_TOKEN_COOKIE: name.optional(),
  HRM_SSO_TOKEN_HEADER: name.optional(),
  HRM_ISSUE_TRACKER_MAP: issueTrackers.default(new Map()),

  HRM_EMBED_ORIGINS: origins.default([]),
  HRM_SEARCH_URL: z
    .string()
    .refine(isWebAddress, 'must be an address such as https://search.example.com/find')
    .optional(),
  HRM_PREVIEW_URL: webAddress('http://preview.example.com:8012').optional(),
  HRM_TIME_ZONE: z
    .string()
    .refine(
      (timeZone) => succeeds(() => new Intl.DateTimeFormat('en', { timeZone })),
      'must be a time zone such as Asia/Shanghai',
    )
    .default('Asia/Shanghai'),
  HRM_SESSION_IDLE_MINUTES: wholeNumber(1, 7 * 24 * 60).default(120),
  HRM_MAIL_POLL_SECONDS: wholeNumber(1, 600).default(30),
  HRM_WECOM_ROBOT_URL: robotUrl('https://qyapi.weixin.qq.com'),
  HRM_DINGTALK_ROBOT_URL: robotUrl('https://oapi.dingtalk.com'),
  HRM_DINGTALK_APP_KEY: z.string().optional(),
  HRM_DINGTALK_APP_SECRET: z.string().optional(),
  HRM_DINGTALK_AGENT_ID: wholeNumber(1, Number.MAX_SAFE_INTEGER).optional(),
  HRM_FEISHU_ROBOT_URL: robotUrl('https://open.feishu.cn'),
  HRM_LOG_LEVEL: z
    .enum(
      ['debug', 'info', 'warn', 'error', 'silent'],
      'must be debug, info, warn, error or silent',
    )
    .default('warn'),
  HRM_MAX_FILE_MB: megabytes.default(500),
  HRM_MAX_IMAGE_MB: megabytes.default(10),
  HRM_MAX_MAIL_ATTACHMENTS_MB: megabytes.default(25),
  HRM_MAX_MAIL_IMPORT_MB: megabytes.default(200),
  HRM_MAX_RECORDING_MB: megabytes.default(500),
  HRM_MAX_DISK_FILE_MB: megabytes.default(2048),
  HRM_DOCTOR_PASSWORD: z.string().optional(),
  HRM_DOCTOR_TOKEN: z.string().optional(),
  HRM_DOCTOR_PROVIDER_TOKEN: z.string().optional(),
  HRM_DEMO_PASSWORD: z.string().default(DEFAULT_DEMO_PASSWORD),
});

export type Settings = z.output<typeof settingsSchema>;
