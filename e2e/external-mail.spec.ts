import { DEMO_PASSWORD, expect, signIn, test } from './fixtures';
import { button, field, mailText, open, row, submitSignIn, unique } from './screens';

test('an administrator makes a template, and a recruiter sends it from the dialog', async ({
  page,
}) => {
  const name = `复试 ${unique()}`;
  await signIn(page, 'admin');
  await open(page, 'externalMail/templates');
  await button(page, '新增模板').click();
  await field(page, '名称').fill(name);
  await field(page, '模板类型').fill(unique());
  await page.getByRole('combobox', { name: '发件邮箱' }).fill('招聘邮箱');
  await page.getByRole('option', { name: /招聘邮箱/ }).click();
  await field(page, '主题').fill(`${name} `);
  await button(page, '待填项…').click();
  await field(page, '待填项名称').fill('轮次');
  await button(page, '插入').click();
  await field(page, '模板正文').fill('{{薪资}}');
  await button(page, '保存').click();
  await expect(page.getByText('{{薪资}} 不是可用的变量')).toBeVisible();
  await field(page, '模板正文').fill('来自 ');
  await button(page, '写信人姓名').click();
  await expect(mailText(page)).toHaveText('来自 李示例');
  await page
    .getByRole('dialog')
    .locator('input[type=file]')
    .setInputFiles({
      name: '路线图.pdf',
      mimeType: 'application/pdf',
      buffer: Buffer.from('%PDF-'),
    });
  await expect(page.getByText('上传成功')).toBeVisible();
  await button(page, '保存').click();
  await expect(row(page, name)).toContainText('【轮次】');

  await signIn(page, 'recruiter');
  await open(page, 'externalMail/sent');
  await button(page, '写信').click();
  await page
    .getByRole('dialog')
    .getByRole('textbox', { name: '收件人' })
    .fill('someone@candidate.example；');
  await page.getByRole('combobox', { name: '模板' }).click();
  await page.getByRole('option', { name }).click();
  await field(page, '轮次').fill('第二轮');
  await button(page, '填入邮件').click();
  await button(page, '发送').click();
  await button(page, '确定').click();
  await expect(page.getByText('邮件已发送')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();

  await row(page, `${name} 第二轮`).click();
  await expect(mailText(page)).toHaveText(/^来自 \p{Script=Han}{2,3}$/u);
  await expect(page.getByRole('dialog')).toContainText('someone@candidate.example');
  await expect(page.getByRole('dialog')).toContainText('路线图.pdf');
});

test('the address of the screen leads through sign-in and back, without the shell', async ({
  page,
}) => {
  await page.goto('email/external/view?type=1&toPerson=a@candidate.example&subject=你好');
  const visit = page.waitForRequest(/\/sysOperLog$/);
  await submitSignIn(page, 'hr', DEMO_PASSWORD);
  expect((await visit).postDataJSON().clickUrl).toMatch(/\/email\/external\/view$/);
  await expect(field(page, '主题')).toHaveValue('你好');
  await expect(page.getByText('a@candidate.example')).toBeVisible();
  await expect(page.getByRole('navigation')).toHaveCount(0);
});

test('the example page signs in by password in a popup; staff are told why they cannot write', async ({
  page,
}) => {
  await page.goto('embed-example.html');
  await button(page, 'Invite, with the script').click();
  const frame = page.frameLocator('iframe');
  const [popup] = await Promise.all([
    page.waitForEvent('popup'),
    frame.getByRole('button', { name: '登录' }).click(),
  ]);
  await submitSignIn(popup, 'staff', DEMO_PASSWORD);
  await expect(frame.getByText('您没有使用该模板的发件邮箱发信的权限')).toBeVisible();
});
