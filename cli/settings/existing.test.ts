import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, test } from '@jest/globals';
import iconv from 'iconv-lite';
import { forExistingServer } from './existing';
import { parseSettings } from './parse';

const folder = mkdtempSync(`${tmpdir()}/hrm-map-`);
afterAll(() => rmSync(folder, { recursive: true }));

const SERVER = { HRM_SERVER_URL: 'https://hr.example.com' };
const TOKEN = { ...SERVER, HRM_SSO: 'token', HRM_SSO_LOGIN_URL: 'https://sso.example.com/#/login' };
const read = (env = {}) => forExistingServer(parseSettings({ ...SERVER, ...env }));

function withFile(content: string | Buffer, name = 'HRM_SERVER_MAP') {
  writeFileSync(`${folder}/file`, content);
  return read({ [name]: `${folder}/file` });
}

test.each(['utf-8', 'utf-16le', 'gbk'])('a map saved as %s is read', (encoding) => {
  const map = {
    calls: { noticeList: '/hrmserver/notice/list' },
    socket: 'wss://ws.test/{userId}',
    menu: { '/录音': '/metRecord' },
  };
  const { socketPath, existing } = withFile(
    iconv.encode(JSON.stringify(map, null, 2).replaceAll('\n', '\r\n'), encoding, { addBOM: true }),
  );
  expect([socketPath, existing.calls, existing.shown.menu]).toEqual([
    map.socket,
    { noticeList: 'GET /notice/list' },
    map.menu,
  ]);
  expect(existing.shown.withheld).toContain('/welfare/wish');
  expect(existing.shown.withheld).not.toContain('GET /sysNotice/list');
});

test.each([
  ['{"calls": {', 'it is not JSON'],
  ['[]', 'it must be an object'],
  ['{"menus": {}}', 'it has menus, but takes only calls, socket, menu, permissions'],
  ['{"calls": {"welfareList": "/a"}}', 'calls needs all of welfareList, welfareGroups'],
  ['{"calls": {"noticeList": "notice/list"}}', 'calls.noticeList must be a route'],
  ['{"calls": {"noticeList": "GET /a/{id}"}}', 'calls.noticeList can hold no {name}'],
  ['{"calls": {"welfareAdd": "GET /a"}}', 'calls.welfareAdd must be a POST or a PUT'],
  ['{"socket": "/ws"}', 'socket must be a path such as'],
  ['{"menu": {"/a": "/system/user"}}', 'menu./a must be legacy, hide, or the address of a screen'],
])('the map %s is refused, saying why', (map, cause) => {
  expect(() => withFile(map)).toThrow(cause);
});

test('a file that is missing, or no certificate, is named', () => {
  expect(() => read({ HRM_SERVER_MAP: `${folder}/none` })).toThrow(
    /HRM_SERVER_MAP .* cannot be read \(ENOENT\)/,
  );
  expect(() => withFile('text', 'HRM_SERVER_CA_FILE')).toThrow(
    /HRM_SERVER_CA_FILE .* no certificate/,
  );
});

test('a file host is a bare name or the start of an address', () => {
  expect(
    read({ HRM_SERVER_FILE_HOSTS: 'Files.test, http://a.test:81/up' }).existing.filePrefixes,
  ).toEqual(['http://files.test/', 'https://files.test/', 'http://a.test:81/up/']);
  expect(() => read({ HRM_SERVER_FILE_HOSTS: '*.test' })).toThrow('HRM_SERVER_FILE_HOSTS must be');
});

test.each([
  [{ HRM_SERVER_URL: undefined }, 'cannot be token without HRM_SERVER_URL'],
  [{ HRM_SSO_LOGIN_URL: undefined }, 'HRM_SSO_LOGIN_URL is needed'],
  [{ HRM_SSO_PROVIDER_TOKEN_PARAM: 'ticket' }, 'HRM_SSO_TOKEN_HEADER is needed'],
  [{ HRM_SSO_TOKEN_COOKIE: 'HRM-TOKEN' }, 'HRM_COOKIE_NAME must be another name'],
  [
    { HRM_PUBLIC_URL: 'http://a.test', HRM_PREVIEW_URL: 'http://a.test/kk' },
    'another host or port',
  ],
])('settings that conflict are refused: %j', (env, cause) => {
  expect(() => parseSettings({ ...TOKEN, ...env })).toThrow(cause);
});
