import { closeNoticesAsTheyCome, choose, select } from './approving';
import { callAs, expect, signIn, test } from './fixtures';
import { inDays } from './recruiting';
import { button, field, open, row, unique } from './screens';

test("an intern's days are set, they are converted, and IT signs off another who leaves", async ({
  page,
}) => {
  await signIn(page, 'hr');
  await closeNoticesAsTheyCome(page);
  const [staying, going] = [`实习${unique()}`, `实习${unique()}`];
  const add = (name: string) =>
    callAs(page, 'POST', '/staff/create', {
      name,
      loginName: `intern-${unique()}`,
      hireDate: inDays(-70),
      employmentType: 'intern',
    });
  await add(staying);
  await callAs(page, 'POST', '/staff/leave', { id: (await add(going)).id, leaveDate: inDays(20) });
  const act = async (name: string, action: string) => {
    await row(page, name).first().hover();
    await row(page, name).first().getByRole('button', { name: action, exact: true }).click();
  };

  await open(
    page,
    `organization/trainee/editDays?keyword=${staying}&month=${inDays(-35).slice(0, 7)}`,
  );
  await act(staying, '确认天数');
  await field(page, '计薪天数').fill('3.5');
  await button(page, '保存').click();
  await expect(field(page, '调整原因')).toHaveAccessibleDescription('请说明调整的原因');
  await field(page, '调整原因').fill('回校考试');
  await button(page, '保存').click();
  await expect(row(page, staying)).toContainText(/3\.5.*回校考试/);

  await act(staying, '转为员工');
  await choose(page, select(page, '法人主体'), '北京');
  await choose(page, select(page, '部门'), '质量组', true);
  await choose(page, select(page, '岗位'), '测试工程师', true);
  await field(page, '月薪（元）').fill('9000');
  await page.getByRole('dialog').getByRole('button', { name: '转为员工' }).click();
  await expect(page.getByRole('main').getByText('9,000.00')).toBeVisible();
  const { list } = await callAs(page, 'GET', `/staff/page?keyword=${staying}`);
  expect(list).toMatchObject([{ employmentType: 'regular', deptName: '质量组' }]);

  await signIn(page, 'mu.hanmei');
  await open(page, `organization/trainee/itCheck?keyword=${going}`);
  for (const left of [1, 0]) {
    await act(going, '完成');
    await field(page, '备注').fill('PC-0417');
    await page.getByRole('dialog').getByRole('button', { name: '完成', exact: true }).click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(row(page, going)).toHaveCount(left);
  }
  await signIn(page, 'hr');
  await open(page, `organization/trainee/editDays?keyword=${going}`);
  await expect(row(page, going)).toContainText('已确认');
});
