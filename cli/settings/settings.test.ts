import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { deploymentOf, forData, forPortal, forServer } from './deployment';
import { readEnvironment } from './environment';
import { parseSettings, unknownSettings } from './parse';
import { settingsSchema } from './schema';
import { storedSecret } from './secrets';

let folder: string;
beforeEach(() => void (folder = mkdtempSync(path.join(tmpdir(), 'hrm-settings-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const deploy = (env: Record<string, string>, isDemo = false) =>
  deploymentOf(parseSettings(env), isDemo, 3000);

describe('checking', () => {
  test.each([
    ['PORT', '70000'],
    ['PORT', '80.5'],
    ['HOST', 'http://0.0.0.0'],
    ['HRM_PUBLIC_URL', 'hr.example.com'],
    ['HRM_PUBLIC_URL', 'https://example.com/portal'],
    ['HRM_SERVER_URL', 'ftp://example.com'],
    ['HRM_SERVER_SOCKET_PATH', '/socket'],
    ['DATABASE_URL', 'mysql://root:hunter2@db/hrm'],
    ['HRM_SESSION_SECRET', `${'s'.repeat(32)},hunter2`],
    ['HRM_DATA_KEY', 'hunter2'],
    ['HRM_BACKUP_KEEP', 'all'],
    ['HRM_S3_URL', 's3.example.com'],
    ['HRM_S3_URL', 'https://key:hunter2@s3.example.com'],
    ['HRM_S3_URL', 'https://s3.example.com/bucket'],
    ['HRM_S3_BUCKET', 's3://files'],
    ['HRM_S3_PREFIX', '../other'],
    ['HRM_SSO', 'saml'],
    ['HRM_SSO_SCOPE', 'profile'],
    ['HRM_TIME_ZONE', 'Asia/Nowhere'],
    ['HRM_SESSION_IDLE_MINUTES', '0'],
    ['HRM_LOG_LEVEL', 'loud'],
    ['HRM_MAX_FILE_MB', '5GB'],
    ['HRM_SEARCH_URL', 'search.example.com'],
    ['HRM_PREVIEW_URL', 'preview.example.com'],
    ['HRM_EMBED_ORIGINS', 'https://*.example.com'],
    ['HRM_EMBED_ORIGINS', 'https://ats.example.com/jobs'],
    ['HRM_TRUSTED_PROXIES', '10.0.0.0/'],
    ['HRM_ISSUE_TRACKER_MAP', 'alice=javascript:alert(1)'],
  ])('%s=%s is named in one line, which repeats no secret', (name, value) => {
    const parse = () => parseSettings({ [name]: value });
    expect(parse).toThrow(new RegExp(`^Bad setting: ${name} must [^\n]+$`));
    expect(parse).not.toThrow('hunter2');
  });

  test('OIDC needs its issuer, its client and the bundled server', () => {
    const oidc = { HRM_SSO: 'oidc', HRM_SSO_ISSUER: 'https://id.example.com' };
    expect(() => parseSettings(oidc)).toThrow('HRM_SSO_CLIENT_ID is needed');
    expect(() => parseSettings({ ...oidc, HRM_SERVER_URL: 'https://hr.example.com' })).toThrow(
      'HRM_SSO cannot be oidc with HRM_SERVER_URL',
    );
  });

  test('CAS needs its address and the bundled server', () => {
    expect(() => parseSettings({ HRM_SSO: 'cas' })).toThrow('HRM_SSO_CAS_URL is needed');
    const cas = { HRM_SSO: 'cas', HRM_SSO_CAS_URL: 'https://id.example.com/cas/login' };
    expect(parseSettings(cas).HRM_SSO_CAS_URL).toBe('https://id.example.com/cas');
    expect(() => parseSettings({ ...cas, HRM_SERVER_URL: 'https://hr.example.com' })).toThrow(
      'HRM_SSO cannot be cas with HRM_SERVER_URL, since',
    );
  });

  test('S3 has no default address and no default keys', () => {
    const place = { HRM_S3_URL: 'https://s3.example.com/', HRM_S3_BUCKET: 'files' };
    const keys = { HRM_S3_ACCESS_KEY: 'id', HRM_S3_SECRET_KEY: 'secret' };
    expect(() => parseSettings(place)).toThrow('HRM_S3_ACCESS_KEY and HRM_S3_SECRET_KEY must');
    expect(() => parseSettings(keys)).toThrow('HRM_S3_URL and HRM_S3_BUCKET must');
    const deployment = deploy({ ...place, ...keys, HRM_S3_PREFIX: '/hrm', HRM_DATA_DIR: folder });
    const s3 = { url: 'https://s3.example.com', prefix: 'hrm/', secretKey: 'secret' };
    for (const given of [forServer, forData]) expect(given(deployment)).toMatchObject({ s3 });
  });

  test('a misspelt name is noticed', () => {
    expect(unknownSettings({ HRM_TIMEZONE: 'UTC', HRM_SSO: 'none', PATH: '/' })).toEqual([
      'HRM_TIMEZONE',
    ]);
  });

  test('the manual has every setting', () => {
    const manual = readFileSync('docs/settings.md', 'utf8');
    const names = Object.keys(settingsSchema.shape);
    expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  });
});

describe('what follows from the settings', () => {
  test.each([
    [{}, 'http://127.0.0.1:3000'],
    [{ HOST: '0.0.0.0' }, 'http://127.0.0.1:3000'],
    [{ HOST: '::1' }, 'http://[::1]:3000'],
    [{ HRM_PUBLIC_URL: 'https://HR.example.com:443/hrm/web/' }, 'https://hr.example.com'],
  ])('with %j the public address is %s', (env, expected) => {
    expect(deploy(env).publicUrl).toBe(expected);
  });

  test('the demo has a data folder of its own', () => {
    expect(deploy({}).dataDir).toBe(path.resolve('.hrm-data'));
    expect(deploy({}, true).dataDir).toBe(path.resolve('.hrm-demo'));
  });

  test('the server gets its limits in bytes, and a demo password only in the demo', () => {
    const env = { HRM_DATA_DIR: folder, HRM_MAX_FILE_MB: '2', HRM_DEMO_PASSWORD: 'open sesame' };
    expect(forServer(deploy(env))).toMatchObject({
      uploadLimits: { file: 2_097_152 },
      demo: undefined,
    });
    expect(forServer(deploy(env, true)).demo).toEqual({ password: 'open sesame' });
  });

  test('only a real company on the embedded database backs itself up', () => {
    const nightly = (env = {}, isDemo = false) =>
      forServer(deploy({ HRM_DATA_DIR: folder, ...env }, isDemo)).nightlyBackup;
    expect(nightly()).toEqual({ folder: path.join(folder, 'backups'), keep: 7 });
    expect(nightly({ HRM_BACKUP_DIR: 'elsewhere', HRM_BACKUP_KEEP: '2' })).toEqual({
      folder: path.resolve('elsewhere'),
      keep: 2,
    });
    expect(nightly({ HRM_BACKUP_KEEP: '0' })).toBeUndefined();
    expect(nightly({ DATABASE_URL: 'postgres://db.test/hrm' })).toBeUndefined();
    expect(nightly({}, true)).toBeUndefined();
  });

  test('given its secret and an existing server, the portal stores nothing', () => {
    const env = { HRM_SERVER_URL: 'https://hr.example.com/', HRM_SESSION_SECRET: 's'.repeat(32) };
    const portal = forPortal(deploy({ ...env, HRM_DATA_DIR: folder }), new Set());
    expect(portal).toMatchObject({ existing: {}, serverUrl: 'https://hr.example.com/hrmserver' });
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe('.env', () => {
  test.each(['utf8', 'utf16le'] as const)('is read as Windows saves it, in %s', (encoding) => {
    const file = path.join(folder, '.env');
    const text = '\ufeffPORT=81\r\n# 注释\r\n  \r\nHOST="::1"\r\nDATABASE_URL=\r\nHRM_SSO=oidc\r\n';
    writeFileSync(file, text, encoding);
    expect(readEnvironment(file, { HRM_SSO: 'none' })).toEqual({
      PORT: '81',
      HOST: '::1',
      HRM_SSO: 'none',
    });
  });
});

describe('a generated secret', () => {
  test('is made once, for its owner alone to read', () => {
    const secret = storedSecret(folder, 'data-key');
    expect(storedSecret(folder, 'data-key')).toBe(secret);
    expect(storedSecret(folder, 'session-secret')).not.toBe(secret);
    expect(statSync(path.join(folder, 'data-key')).mode & 0o777).toBe(0o600);
  });

  test('is never replaced when its file is damaged', () => {
    writeFileSync(path.join(folder, 'data-key'), '');
    expect(() => storedSecret(folder, 'data-key')).toThrow('data-key is damaged');
  });
});
