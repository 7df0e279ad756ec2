import { choose, closeNoticesAsTheyCome, select } from './approving';
import { expect, signIn, test } from './fixtures';
import { addCandidate, inDays, makeOffer, part, recordAcceptance, sendLetter } from './recruiting';
import { button, field, open, row, unique } from './screens';

test('a candidate who has applied before is moved on the board, interviewed, and accepts an offer', async ({
  page,
}) => {
  test.slow();
  const name = `应聘者${unique()}`;
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  await closeNoticesAsTheyCome(page);
  await signIn(page, 'recruiter');
  const address = await addCandidate(page, {
    name,
    email: `${unique()}@candidate.example`,
    mobile: '199 0000 0302',
  });
  await expect(main.getByRole('alert')).toContainText(/贾样本 · 产品经理.*未录用/);
  await expect(part(page, '简历').locator('canvas')).toBeVisible();

  await test.step('by dragging, and by keyboard', async () => {
    await open(page, 'job/candidates');
    await part(page, '新简历')
      .getByRole('listitem')
      .filter({ hasText: name })
      .dragTo(part(page, '筛选中'));
    await part(page, '筛选中')
      .getByRole('button', { name: `移动 ${name}` })
      .press('Enter');
    await page.getByRole('menuitem', { name: '改为面试中' }).press('Enter');
    await expect(part(page, '面试中').getByRole('button', { name: `移动 ${name}` })).toBeFocused();
  });

  await test.step('a clash is pointed out, and the invitation needs no typing', async () => {
    await main.getByRole('link', { name }).click();
    await button(page, '安排面试').click();
    await field(page, '日期').fill(inDays(1));
    await field(page, '开始时间').fill('14:30');
    await field(page, '地点').fill('第三会议室');
    await choose(page, select(page, '面试官'), '周远山', true);
    await expect(dialog.getByRole('alert')).toContainText('周远山 · 14:00–15:00');
    await field(page, '日期').fill(inDays(0));
    await expect(dialog.getByRole('alert')).toHaveCount(0);
    await button(page, '保存').click();
    await sendLetter(page, `${inDays(0)} 14:30–15:30`);
    await expect(part(page, '记录')).toContainText('面试邀请：后端工程师');
    await makeOffer(page, { startDate: inDays(30) });
  });

  await test.step('the panel gives feedback, and sees no offer', async () => {
    await signIn(page, 'manager');
    await open(page, 'job/mine');
    await row(page, name).click();
    await button(page, '填写评价').click();
    await page.getByRole('radio', { name: '强烈推荐' }).check();
    await field(page, '评价').fill('基础扎实');
    await button(page, '提交').click();
    await expect(part(page, '面试')).toContainText('强烈推荐基础扎实');
    await expect(main).not.toContainText(/录用条件|20,000/);
  });

  await signIn(page, 'recruiter');
  await open(page, address);
  await expect(part(page, '录用条件')).toContainText(/研发中心.*周远山.*20,000/);
  await recordAcceptance(page);
});
