import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { listAccounts } from '@/lib/contract/accounts';
import { exportAuditEntries } from '@/lib/contract/logs';
import { countUnread } from '@/lib/contract/mail';
import { getSentMail, prepareReply } from '@/lib/contract/mail-sending';

const fetchMock = jest.fn<typeof fetch>();
const assign = jest.fn();
const page = { lang: 'zh-CN' };

/** A new page load: the client's modules start afresh. */
async function load() {
  jest.resetModules();
  return {
    ...(await import('./api')),
    ...(await import('./availability')),
    ...(await import('./download')),
    ...(await import('./notices')),
    ...(await import('./queries')),
  };
}

let client: Awaited<ReturnType<typeof load>>;

const answer = (body: unknown, init?: ResponseInit) =>
  fetchMock.mockImplementation(async () => Response.json(body, init));
const unread = (options = {}) => client.api(countUnread, { tableName: 'hr' }, options);
const lastCall = () => fetchMock.mock.lastCall as [string, any];

function neverAnswer() {
  fetchMock.mockImplementation(
    (_url, init) =>
      new Promise((_resolve, reject) =>
        init!.signal!.addEventListener('abort', () => reject(init!.signal!.reason)),
      ),
  );
}

beforeEach(async () => {
  page.lang = 'zh-CN';
  fetchMock.mockReset();
  assign.mockReset();
  Object.assign(globalThis, {
    fetch: fetchMock,
    document: { documentElement: page },
    window: { location: { pathname: '/hrm/web/receive/hr', search: '?id=7', assign } },
  });
  client = await load();
});

afterEach(() => {
  jest.useRealTimers();
});

describe('requests', () => {
  test('a POST sends JSON and the language on screen', async () => {
    page.lang = 'en';
    answer({ errno: 0, data: 3 });
    expect(await unread()).toBe(3);
    expect(lastCall()).toMatchObject([
      '/hrm/web/hrmserver/moduleTab/emailUnRead',
      {
        method: 'POST',
        body: '{"tableName":"hr"}',
        headers: { 'Accept-Language': 'en', 'Content-Type': 'application/json' },
      },
    ]);
  });

  test('a GET puts its fields in the query, and a path field stays one segment', async () => {
    answer({ errno: 0, data: {} });
    await client.api(prepareReply, { id: 1, tableName: 'a&b', emailId: '2' });
    expect(lastCall()[0]).toBe('/hrm/web/hrmserver/sendData/reply?id=1&tableName=a%26b&emailId=2');
    await client.api(getSentMail, { id: '../x' });
    expect(lastCall()[0]).toBe('/hrm/web/hrmserver/sendData/..%2Fx');
  });

  test('a reply is fitted to its schema, with ids as text', async () => {
    answer({ errno: '0', data: { id: 5, subject: null, extra: 1 } });
    const mail = await client.api(getSentMail, { id: 5 });
    expect(mail).toMatchObject({ id: '5', subject: '' });
    expect(mail).not.toHaveProperty('extra');
  });

  test('an existing server is never asked for what only the bundled one has', async () => {
    client.setServerKind({ withheld: [], menu: {}, permissions: {} });
    await expect(client.api(listAccounts, {})).rejects.toThrow('不提供');
    expect(fetchMock).not.toHaveBeenCalled();
  });
});

describe('errno', () => {
  test('ten calls that get 501 together end the session once and remember the address', async () => {
    const redirected = new Promise((resolve) => assign.mockImplementation(resolve as () => void));
    fetchMock.mockImplementation(async (url) =>
      Response.json(
        url === '/hrm/web/api/logout'
          ? { errno: 0, data: { redirect: '/hrm/web/login' } }
          : { errno: 501 },
      ),
    );
    const outcomes = await Promise.allSettled(Array.from({ length: 10 }, () => unread()));
    await redirected;

    expect(outcomes.map(({ status }) => status)).toEqual(Array(10).fill('rejected'));
    const logouts = fetchMock.mock.calls.filter(([url]) => url === '/hrm/web/api/logout');
    expect(logouts.map(([, init]) => init!.body)).toEqual(['{"remember":"/receive/hr?id=7"}']);
    expect(assign.mock.calls).toEqual([['/hrm/web/login']]);
    expect(client.currentNotices()).toEqual([]);
  });

  test('40011 is shown for 120 s, even by a quiet call, and rejects', async () => {
    answer({ errno: 40011, errmsg: '额度不足' });
    await expect(unread({ quiet: true })).rejects.toMatchObject({ errno: 40011 });
    expect(client.currentNotices()).toMatchObject([
      { kind: 'notification', tone: 'error', title: '额度不足', durationMs: 120_000 },
    ]);
  });

  test('22041 is ignored', async () => {
    answer({ errno: 22041, errmsg: 'never shown' });
    await expect(unread()).resolves.toBe(0);
    expect(client.currentNotices()).toEqual([]);
  });

  test.each([601, 602])('%i reaches the caller as it came, with nothing shown', async (errno) => {
    const envelope = { errno, errmsg: '密码不对', data: { triesLeft: 2 } };
    answer(envelope);
    await expect(unread()).rejects.toHaveProperty('envelope', envelope);
    expect(client.currentNotices()).toEqual([]);
  });

  test.each([
    [{ errno: 506, errmsg: '没有权限' }, '没有权限'],
    [{ errno: -1 }, '服务器错误，请联系管理员！'],
  ])('%j is a notification and rejects', async (envelope, title) => {
    answer(envelope);
    await expect(unread()).rejects.toThrow(title);
    expect(client.currentNotices()).toMatchObject([
      { kind: 'notification', title, durationMs: 4500 },
    ]);
  });

  test('402 names the fields at fault, and a quiet call leaves them to the form', async () => {
    answer({ errno: 402, errmsg: '有误', data: { fields: { 'imap.host': '不能为空' } } });
    await expect(unread({ quiet: true })).rejects.toHaveProperty('fields', {
      'imap.host': '不能为空',
    });
    expect(client.currentNotices()).toEqual([]);
  });
});

describe('transport', () => {
  const shown = (title: string) => [{ kind: 'message', tone: 'error', title, durationMs: 5000 }];

  test('calls that lose the network together say so once', async () => {
    page.lang = 'en';
    fetchMock.mockRejectedValue(new TypeError('Failed to fetch'));
    await Promise.allSettled([unread(), unread()]);
    expect(client.currentNotices()).toMatchObject(shown('Backend interface connection abnormal'));
  });

  test('an HTTP failure names its status', async () => {
    answer({}, { status: 502 });
    await expect(unread()).rejects.toThrow('502');
    expect(client.currentNotices()).toMatchObject(shown('系统接口502异常'));
  });

  test("a gateway's page with status 200 is no success", async () => {
    fetchMock.mockResolvedValue(new Response('<html>Sign in to the VPN</html>'));
    await expect(unread()).rejects.toThrow('后端接口连接异常');
  });

  test('a call times out at 600 s and not before', async () => {
    jest.useFakeTimers();
    neverAnswer();
    const outcome = unread().catch((error) => error.message);
    await jest.advanceTimersByTimeAsync(599_999);
    expect(client.currentNotices()).toEqual([]);
    await jest.advanceTimersByTimeAsync(1);
    expect(await outcome).toBe('系统接口请求超时');
    expect(client.currentNotices()).toMatchObject(shown('系统接口请求超时'));
  });

  test('a cancelled call shows nothing', async () => {
    neverAnswer();
    const controller = new AbortController();
    const calling = unread({ signal: controller.signal });
    controller.abort();
    await expect(calling).rejects.toMatchObject({ name: 'AbortError' });
    expect(client.currentNotices()).toEqual([]);
  });
});

describe('files', () => {
  test('a download is a form-encoded POST whose blob comes back as it is', async () => {
    const headers = {
      'Content-Disposition': "attachment; filename*=UTF-8''%E6%97%A5%E5%BF%97+1.xlsx",
    };
    fetchMock.mockResolvedValue(new Response(new Uint8Array([80, 75, 255]), { headers }));
    const { blob, name } = await client.fetchFile(exportAuditEntries, {
      keyword: '张',
      action: '',
    });
    expect(lastCall()[1].body).toEqual(new URLSearchParams({ keyword: '张' }));
    expect([...new Uint8Array(await blob.arrayBuffer())]).toEqual([80, 75, 255]);
    expect(name).toBe('日志+1.xlsx');
  });

  test.each([200, 403])('a refusal with status %i is not saved as the file', async (status) => {
    answer({ errno: 506, errmsg: '没有权限' }, { status });
    await expect(client.fetchFile(exportAuditEntries, {})).rejects.toThrow('没有权限');
  });

  test('only web addresses and paths become links', () => {
    expect(client.fileHref('/hrmserver/storage/file/k/a')).toBe(
      '/hrm/web/hrmserver/storage/file/k/a',
    );
    expect(client.fileHref('https://files.example/a')).toBe('https://files.example/a');
    expect(client.fileHref('javascript:void(0)')).toBeUndefined();
  });
});

test('a poll is marked as background and fails silently; the next fetch by a person is not', async () => {
  const { QueryObserver } = await import('@tanstack/react-query');
  const queries = client.createQueryClient();
  const query = client.callQuery(countUnread, { tableName: 'hr' });
  answer({ errno: 0, data: 1 });
  const observer = new QueryObserver(queries, query);
  const stop = observer.subscribe(() => undefined);
  await observer.refetch();

  answer({}, { status: 502 });
  await client.refreshInBackground(queries, query.queryKey);
  expect(lastCall()[1].headers).toHaveProperty('X-HRM-Background');
  expect(client.currentNotices()).toEqual([]);

  await observer.refetch();
  expect(lastCall()[1].headers).not.toHaveProperty('X-HRM-Background');
  expect(client.currentNotices()).toHaveLength(1);
  stop();
  queries.clear();
});
