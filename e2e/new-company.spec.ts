import iconv from 'iconv-lite';
import { readSheet } from 'read-excel-file/node';
import { BASE_PATH } from '@/lib/common/paths';
import { startService, type Service } from '@/testing/service';
import { browserTest, callAs, DEMO_TIMEOUT_MS, expect } from './fixtures';
import { button, field, logOut, menuOf, open, row, submitSignIn, unfoldMenu } from './screens';

const PASSWORD = 'seven green lanterns';
const DEPARTMENTS = ['研发中心', '研发中心/平台组', '研发中心/应用组', '销售部', '销售部/华北区'];

/** As Excel on a Chinese Windows saves it. The first five people head the five departments. */
function roster(firstDate: string) {
  const people = Array.from({ length: 200 }, (_, at) =>
    [
      `p${at}`,
      `示例${at}号`,
      String(at).padStart(5, '0'),
      `示例公司/${DEPARTMENTS[at % 5]}`,
      at < 5 ? '是' : '',
      at < 5 ? '' : `p${at % 5}`,
      at ? '2020年9月14日' : firstDate,
    ].join(),
  );
  const lines = [
    '示例公司员工名册',
    '',
    '登录名,姓名,工号,部门,部门负责人,直属上级,入职日期',
    ...people,
  ];
  return {
    name: '名册.csv',
    mimeType: 'text/csv',
    buffer: iconv.encode(lines.join('\r\n'), 'gbk'),
  };
}

const test = browserTest.extend<{ company: Service }>({
  company: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide) => {
      const service = await startService('start');
      await provide(service);
      await service.stop();
    },
    { timeout: DEMO_TIMEOUT_MS },
  ],
  baseURL: ({ company }, provide) => provide(`${company.origin}${BASE_PATH}/`),
});

test('an empty company imports 200 people, and a manager among them sees their own part', async ({
  page,
  company,
}) => {
  test.slow();
  page.setDefaultTimeout(20_000);
  const dialog = page.getByRole('dialog');
  const setPassword = async (link: string, loginName: string) => {
    await page.goto(link);
    await field(page, '新密码').fill(PASSWORD);
    await field(page, '确认新密码').fill(PASSWORD);
    await button(page, '设置密码').click();
    await page.getByRole('link', { name: /登录/ }).click();
    await submitSignIn(page, loginName, PASSWORD);
    await expect(menuOf(page)).toBeVisible();
  };
  await setPassword(/http\S+token=\S+/.exec(company.output())![0], 'admin');

  await test.step('the checklist leads to naming the company', async () => {
    await page.getByRole('link', { name: '去填写' }).click();
    await row(page, 'company.name').getByRole('button', { name: '修改' }).click();
    await field(page, '键值').fill('示例公司');
    await button(page, '保存').click();
    await expect(dialog).toBeHidden();
    await menuOf(page).getByRole('link', { name: '首页' }).click();
    await button(page, '只用密码').click();
    await expect(page.getByText('已完成 2/5')).toBeVisible();
  });

  await test.step('a file with an error is stopped, and the corrected one goes in', async () => {
    await open(page, 'organization/staff');
    await button(page, '导入').click();
    await dialog.locator('input[type=file]').setInputFiles(roster('2020/2/30'));
    await expect(dialog.getByRole('group', { name: '错误' })).toContainText(
      /4入职日期.*不是有效日期/,
    );
    await expect(dialog.getByRole('button', { name: '导入', exact: true })).toBeDisabled();
    await dialog.locator('input[type=file]').setInputFiles(roster('2020/9/14'));
    await expect(dialog).toContainText('新建部门（6）');
    await dialog.getByRole('button', { name: '导入', exact: true }).click();
    await expect(dialog).toContainText('导入完成。 新增 200');
    await button(page, '完成').click();
    await expect(row(page, '00006')).toContainText(/平台组.*示例1号.*2020-09-14/);
  });

  await test.step('the export holds them all', async () => {
    await button(page, '导出').click();
    const download = page.waitForEvent('download');
    await dialog.getByRole('button', { name: '导出' }).click();
    expect(await readSheet(await (await download).path())).toHaveLength(202);
  });

  const [head] = (await callAs(page, 'GET', '/sysUser/page?keyword=p0')).list;
  await test.step('the head of research is made a manager', async () => {
    await open(page, 'system/user?keyword=p0');
    await row(page, '示例0号').getByRole('button', { name: '修改' }).click();
    await dialog.getByRole('combobox', { name: '角色' }).fill('部门经理');
    await page.getByRole('option', { name: '部门经理' }).click();
    await button(page, '保存').click();
    await expect(row(page, '示例0号')).toContainText('部门经理');
  });
  const { link } = await callAs(page, 'POST', '/sysUser/resetLink', { id: head.id });
  await logOut(page);
  await setPassword(link, 'p0');

  await unfoldMenu(page);
  await expect(menuOf(page).getByRole('link')).toHaveText([
    '首页',
    '发起申请',
    '审批中心',
    '我的报销',
    '采购',
    '用印',
    '我的假期',
    '团队日历',
    '预订会议室',
    '我的会议',
    '网盘',
    '会议录音',
    '通讯录',
    '组织架构',
    '工作日历',
    '我的合同',
    '员工档案',
    '调动与离职',
    '人员报表',
    '我的考核',
    'OKR',
    '转正评估',
    '我的工资条',
    '到手工资计算',
    '意见箱',
  ]);
  await menuOf(page).getByRole('link', { name: '员工档案' }).click();
  await expect(row(page, '00006')).toBeVisible();
  await expect(row(page, '00003')).toHaveCount(0);
  await expect(button(page, '导入')).toHaveCount(0);
  const { list } = await callAs(page, 'GET', '/staff/page?limit=1000');
  const inResearch = Array.from({ length: 200 }, (_, at) => at).filter((at) => at % 5 < 3);
  expect(list.map(({ loginName }: any) => loginName)).toEqual(inResearch.map((at) => `p${at}`));
});
