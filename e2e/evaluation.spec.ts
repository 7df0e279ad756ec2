import type { Page } from '@playwright/test';
import { act, choose, closeNoticesAsTheyCome, select } from './approving';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { inDays } from './recruiting';
import { button, field, open, row, unique } from './screens';

const inDialog = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true });

async function confirm(page: Page, name: string) {
  await button(page, name).click();
  await inDialog(page, name).click();
  await expect(button(page, name)).toHaveCount(0);
}

async function mark(page: Page, ...marks: string[]) {
  for (const [at, name] of ['工作业绩', '专业能力', '协作与担当'].entries())
    await page.getByRole('textbox', { name }).fill(marks[at]!);
}

test('a review cycle runs from HR to staff to their manager and back', async ({ page }) => {
  test.slow();
  const [name, main] = [`专项考核${unique()}`, page.getByRole('main')];
  const line = main.getByRole('listitem').filter({ hasText: name });
  const as = async (loginName: string, address: string) => {
    await signIn(page, loginName);
    await open(page, `organization/${address}`);
  };
  await closeNoticesAsTheyCome(page);

  await as('hr', 'evaluationPlan');
  await button(page, '新建计划').click();
  await field(page, '名称').fill(name);
  await choose(page, select(page, '规则'), '通用考核');
  await choose(page, select(page, '另加的人'), '叶小雪', true);
  await field(page, '自评').fill('20');
  await inDialog(page, '保存').click();
  await expect(page.getByRole('dialog')).toContainText('权重合计应为 100');
  await field(page, '直属上级').fill('80');
  await inDialog(page, '保存').click();
  await confirm(page, '启动');
  await expect(row(page, '叶小雪')).toContainText('待写总结');
  const id = new URL(page.url()).pathname.split('/').at(-1);

  await test.step('the summary is drafted, handed in and revised', async () => {
    await as('staff', 'myEvaluation');
    await line.getByRole('link', { name: '填写总结' }).click();
    await field(page, '工作总结').fill('完成报表重构');
    await button(page, '保存草稿').click();
    await expect(page.getByText('保存成功')).toBeVisible();
    await mark(page, '100', '100', '100');
    expect(await graveViolations(page)).toEqual([]);
    await button(page, '提交').click();
    await expect(line).toContainText('待评分');
    await open(page, `organization/summaryCommitUpdate/${id}`);
    await field(page, '工作总结').fill('完成报表重构，耗时减半');
    await button(page, '提交').click();
    await expect(line).toContainText('待评分');
  });

  await test.step('it is scored and calibrated, out of their sight', async () => {
    await as('manager', `summary/${id}`);
    await row(page, '叶小雪').getByRole('button', { name: '去评分' }).click();
    await expect(main).toContainText('耗时减半');
    await mark(page, '80', '', '60');
    await expect(main).toContainText('加权得分 75.0');
    await field(page, '评语').fill('交付可靠');
    await button(page, '提交评分').click();
    await expect(row(page, '叶小雪')).toContainText('75.0');

    await as('hr', `evaluationPlan/${id}`);
    await confirm(page, '结束填写');
    await confirm(page, '开始校准');
    await expect(row(page, '叶小雪')).toContainText('80.0');
    await button(page, '校准分数').click();
    await field(page, '最终分').fill('84.5');
    await field(page, '原因').fill('承担了额外项目');
    await inDialog(page, '保存').click();
    await expect(page.getByRole('figure', { name: '等级分布: S 0, A 0, B 1' })).toBeVisible();
    await expect(row(page, '叶小雪')).toContainText('84.5');
    expect(await graveViolations(page)).toEqual([]);
    await as('staff', `summaryDetail/${id}`);
    await expect(main).toContainText('耗时减半');
    await expect(main).not.toContainText(/84\.5|交付可靠/);
  });

  await test.step('it is published, appealed, answered and exported', async () => {
    await as('hr', `evaluationPlan/${id}`);
    await confirm(page, '公布结果');
    await as('staff', `summaryDetail/${id}`);
    await expect(main).toContainText(/84\.5.*交付可靠/s);
    await button(page, '申诉').click();
    await field(page, '原因').fill('还带了一位新同事');
    await inDialog(page, '申诉').click();
    await expect(main).toContainText('申诉中');

    await as('hr', `evaluationPlan/${id}`);
    await row(page, '叶小雪').click();
    await button(page, '答复申诉').click();
    await field(page, '最终分').fill('86');
    await field(page, '答复').fill('属实');
    await inDialog(page, '保存').click();
    await expect(page.getByRole('region', { name: '结果' })).toContainText('A86.0');
    await open(page, `organization/evaluationPlan/${id}`);
    const download = page.waitForEvent('download');
    await button(page, '导出').click();
    expect((await download).suggestedFilename()).toMatch(/^考核结果.*\.xlsx$/);
  });
});

test('an objective is aligned, and its falling target is updated in a batch', async ({ page }) => {
  const [title, result] = [`降低故障${unique()}`, `故障数${unique()}`];
  await signIn(page, 'staff');
  await open(page, 'organization/okr');
  await button(page, '新建目标').click();
  await field(page, '目标').fill(title);
  await choose(page, select(page, '对齐的目标'), '让产品又快又稳', true);
  await field(page, '关键结果').fill(result);
  await field(page, '起始值').fill('20');
  await field(page, '目标值').fill('4');
  await inDialog(page, '保存').click();
  await page.getByRole('link', { name: '更新进度' }).click();
  await page
    .getByRole('group', { name: result })
    .getByRole('textbox', { name: '当前值' })
    .fill('16');
  await button(page, '保存 1 项').click();
  await expect(button(page, '保存')).toBeDisabled();

  await signIn(page, 'recruiter');
  await open(page, 'organization/okr?view=top');
  await page
    .getByRole('article', { name: '让产品又快又稳' })
    .getByRole('button', { name: /与之对齐/ })
    .click();
  await expect(page.getByRole('article', { name: title })).toContainText('25%');
  await button(page, result).click();
  await expect(page.getByRole('dialog')).toContainText('20 → 16');
});

test('someone on probation is confirmed early, with the last approval', async ({ page }) => {
  const name = `新人${unique()}`;
  await closeNoticesAsTheyCome(page);
  await signIn(page, 'admin');
  const [head] = (await callAs(page, 'GET', '/staff/page?keyword=yu.songtao')).list;
  const { deptId } = await callAs(page, 'GET', `/staff/get?id=${head.id}`);
  const job = { deptId, managerId: head.id, hireDate: inDays(-30), employmentType: 'probation' };
  const { id } = await callAs(page, 'POST', '/staff/create', {
    loginName: `new-${unique()}`,
    name,
    ...job,
  });

  await signIn(page, 'yu.songtao');
  await open(page, 'organization/probationEvaluation');
  await row(page, name).getByRole('button', { name: '开始评估' }).click();
  await field(page, '试用期至').fill(inDays(20));
  await inDialog(page, '保存').click();
  await page.getByRole('radio', { name: '提前转正' }).check();
  await field(page, '转正日期').fill(inDays(0));
  await field(page, '评分（0 至 100）').fill('92');
  await field(page, '评语').fill('上手很快');
  await button(page, '提交').click();
  await expect(page.getByRole('region', { name: '上级评估' })).toContainText('上手很快');
  const address = page.url();
  for (const approver of ['manager', 'hr']) {
    await signIn(page, approver);
    await open(page, address);
    await act(page, '同意', `${approver} 同意`);
  }
  await expect(page.getByRole('main')).toContainText('已转正');
  expect(await callAs(page, 'GET', `/staff/get?id=${id}`)).toMatchObject({
    employmentType: 'regular',
  });
});
