import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { PASSWORD } from '@/testing/legacy-server/accounts';
import { Refusal, toJson } from '@/testing/legacy-server/wire';
import { startLegacySite, type LegacySite } from '@/testing/legacy-site';
import { needs } from '@/testing/needs';
import { runHrm, START_TIMEOUT_MS } from '@/testing/service';

needs('nginx')('hrm doctor', () => {
  let site: LegacySite;
  beforeAll(async () => {
    site = await startLegacySite();
  });
  beforeEach(() => site.server.reset());
  afterAll(() => site.stop());

  async function doctor(args: string[], env = {}) {
    const command = runHrm(['doctor', ...args], {
      env: { ...site.env, HRM_DOCTOR_PASSWORD: PASSWORD, ...env },
    });
    const status = await command.exitCode;
    await command.stop();
    return { status, output: command.output() };
  }

  test(
    'lists what works, and changes nothing',
    async () => {
      const { server } = site;
      const before = toJson(server.data);
      const { status, output } = await doctor(['lin']);
      expect(output.split('\n')).toEqual(
        expect.arrayContaining([
          'ok    Signed in as lin',
          'ok    Live messages',
          'ok    Mailbox 采购邮箱',
          'ok    祝福管理  /care/blessing (care/blessing/index) → /welfare/wish',
          'ok    参数设置  /system/config (system/config/index) → /system/config',
          `old   用户管理  /system/user (system/user/index) → ${site.origin}/old/#/system/user`,
        ]),
      );
      expect(output).not.toMatch(/^(odd|FAIL)|代码生成|legacy-/m);
      expect([status, server.strays, toJson(server.data)]).toEqual([0, [], before]);
    },
    START_TIMEOUT_MS,
  );

  test('names odd shapes, failing calls and unnamed file hosts', async () => {
    const { server } = site;
    server.overrides['GET /message/swriper/list'] = () => ({
      list: [{ id: 1, name: '年会' }],
      total: 1,
    });
    server.overrides['GET /sysConf/list'] = () => Promise.reject(new Refusal(506, '无操作权限'));
    server.overrides['GET /sysSystems/page'] = () =>
      Promise.reject(new Error('The server has died'));
    const { status, output } = await doctor([], {
      HRM_DOCTOR_TOKEN: server.data.accounts.issue('lin', 'provider'),
      HRM_DOCTOR_PROVIDER_TOKEN: 'provider',
      HRM_SERVER_FILE_HOSTS: server.fileBases.guarded,
    });
    expect(output).toMatch(/^odd +轮播消息.*\n.*data\.list\[\]\.title is missing/m);
    expect(output).toMatch(/^FAIL +参数设置.*\n +GET \/sysConf\/list: errno 506 无操作权限/m);
    expect(output).toMatch(/^FAIL +系统登记.*\n +GET \/sysSystems\/page: .*gateway/m);
    expect(output).toContain(
      `${new URL(server.fileBases.open).origin} is not in HRM_SERVER_FILE_HOSTS`,
    );
    expect(status).toBe(1);
  });

  test.each([
    [{ HRM_DOCTOR_PASSWORD: 'wrong' }, 'errno 605 用户帐号或密码不正确'],
    [{ HRM_SERVER_CA_FILE: '' }, 'HRM_SERVER_CA_FILE names a private authority'],
  ])('says why it cannot sign in with %j', async (env, cause) => {
    expect(await doctor(['lin'], env)).toEqual({
      status: 1,
      output: expect.stringContaining(cause),
    });
  });
});
