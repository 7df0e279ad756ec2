import type { Browser, Page } from '@playwright/test';
import { simpleParser } from 'mailparser';
import { dayAfter } from '@/lib/common/days';
import { hasParts } from '@/testing/parts';
import { inkOn, textOf } from '@/testing/poppler';
import { closeNoticesAsTheyCome } from './approving';
import {
  approveContract,
  fetchSealed,
  openByLink,
  sealContract,
  signOnPad,
  statusOf,
  submitDraft,
  type NextMail,
} from './contracting';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations, sidewaysScroll } from './inspect';
import { inDays } from './recruiting';
import { button, field, mailboxesOf, open, row, unique } from './screens';

/** What the demo's SMTP server took for an outside address, which lands in its catch-all mailbox. */
async function mailFor(browser: Browser, baseURL: string, address: string): Promise<NextMail> {
  const reader = await browser.newPage({ baseURL });
  await signIn(reader, 'admin');
  const { tableName } = (await mailboxesOf(reader)).find(({ emailName }) =>
    emailName.includes('外发'),
  );
  const read = new Set();
  return async (subject) => {
    let text = '';
    await expect(async () => {
      const { list } = await callAs(reader, 'POST', '/moduleTab/emailDataList', {
        tableName,
        pageSize: 5,
      });
      for (const { id } of list.filter((one: any) => !read.has(one.id))) {
        const eml = await reader.request.get('hrmserver/moduleTab/downloadEml', {
          params: { id, tableName },
        });
        const mail = await simpleParser(await eml.body());
        if (!JSON.stringify(mail.to).includes(address) || !mail.subject?.includes(subject))
          continue;
        read.add(id);
        text = mail.text!;
        return;
      }
      throw new Error(`No “${subject}” yet`);
    }).toPass({ timeout: 20_000 });
    return { link: /http\S+/.exec(text)?.[0] ?? '', code: /验证码：(\d{6})/.exec(text)?.[1] ?? '' };
  };
}

/** Someone whose two fixed terms are imported, the second ending in 20 days. Leaves `hr` signed in. */
async function addVeteran(page: Page) {
  const loginName = `c-${unique()}`;
  const person = {
    loginName,
    name: `张喆${unique()}`,
    personalEmail: `${loginName}@outside.example`,
  };
  await signIn(page, 'hr');
  const [entity] = (await callAs(page, 'GET', '/sysLegalEntity/page')).list;
  const [manager] = (await callAs(page, 'GET', '/staff/page?keyword=manager')).list;
  await callAs(page, 'POST', '/staff/create', {
    ...person,
    managerId: manager.id,
    ...{ entityId: entity.id, hireDate: inDays(-2000), workplace: '北京', address: '示例路 1 号' },
    ...{
      idType: 'passport',
      idNumber: `E${unique()}`,
      mobile: `199${String(Date.now()).slice(-8)}`,
    },
  });
  const csv = [
    '登录名,合同编号,开始日期,结束日期,岗位,月薪',
    `${loginName},${loginName}-1,${inDays(-2000)},${inDays(-1001)},工程师,18000`,
    `${loginName},${loginName}-2,${inDays(-1000)},${inDays(20)},工程师,20000`,
  ].join('\n');
  return { ...person, csv: { name: '合同.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) } };
}

test('a contract is imported with its scan, changed and renewed, and each is signed and sealed', async ({
  page,
  browser,
  baseURL,
}) => {
  test.skip(!hasParts('poppler'), 'Poppler is not installed');
  test.setTimeout(240_000);
  page.setDefaultTimeout(20_000);
  await closeNoticesAsTheyCome(page);
  const { name, loginName, personalEmail, csv } = await addVeteran(page);
  const nextMail = await mailFor(browser, baseURL!, personalEmail);
  const phone = await browser.newPage({ viewport: { width: 390, height: 800 } });
  phone.setDefaultTimeout(20_000);
  const dialog = page.getByRole('dialog');
  const compared = (term: string) =>
    page
      .getByRole('table', { name: '前后对照' })
      .getByRole('row', { name: term })
      .getByRole('cell');
  async function openAsApprover(address: string, path: string) {
    const { requestId } = await callAs(page, 'GET', `/contract/get?id=${/\d+$/.exec(address)![0]}`);
    await approveContract(page, `${path}/auditDetails/${requestId}`);
  }

  await test.step('import', async () => {
    await open(page, `organization/contracts?view=expiring&keyword=${name}`);
    await button(page, '导入').click();
    await dialog.locator('input[type=file]').setInputFiles(csv);
    await dialog.getByRole('button', { name: /导入/ }).last().click();
    await dialog.getByRole('button', { name: '完成' }).click();
    await button(page, '上传扫描件').click();
    await dialog.locator('input[type=file]').setInputFiles({
      name: `${loginName}-2.txt`,
      mimeType: 'text/plain',
      buffer: Buffer.from('纸质合同'),
    });
    await button(page, '保存').click();
    await expect(dialog).toHaveCount(0);
    await expect(row(page, name)).toContainText('还有 20 天');
    await row(page, name).getByRole('gridcell').first().click();
    await expect(page.getByRole('main').getByRole('document')).toContainText('纸质合同');
  });

  await test.step('change', async () => {
    await button(page, '变更').click();
    await field(page, '部门').fill('平台组');
    await field(page, '岗位').fill('架构师');
    await field(page, '工资（元）').fill('23000');
    await button(page, '保存并预览').click();
    await expect(compared('工资')).toHaveText(['20,000.00', '23,000.00']);
    const address = await submitDraft(page);
    await openAsApprover(address, 'changeContract');
    await expect(compared('岗位')).toHaveText(['工程师', '架构师']);
    await expect(compared('工资')).toHaveText(['不可见', '不可见，有变动']);
    expect(await graveViolations(page)).toEqual([]);

    await openByLink(phone, nextMail);
    expect([await sidewaysScroll(phone), await graveViolations(phone)]).toEqual([0, []]);
    await phone.getByRole('link', { name: '全屏签名' }).click();
    await expect(phone).toHaveURL(/\/pad$/);
    await signOnPad(phone);
    await sealContract(page, address);
    const pdf = await fetchSealed(phone, nextMail);
    expect(textOf(pdf).replace(/\s/g, '')).toMatch(
      new RegExp(`${name}.*架构师.*签署记录.*手写签名`),
    );
    expect([inkOn(pdf, 1), inkOn(pdf, 1, 'blue')]).toEqual([expect.anything(), expect.anything()]);
  });

  await test.step('renewal', async () => {
    await signIn(page, 'hr');
    await open(page, `organization/contracts?view=expiring&keyword=${name}`);
    await row(page, name).getByRole('button', { name: '续签' }).click();
    await expect(page.getByRole('main').getByRole('alert')).toContainText('应订立无固定期限合同');
    await expect(field(page, '开始日期')).toHaveValue(dayAfter(inDays(20), 1));
    await expect(field(page, '工资（元）')).toHaveValue('23000.00');
    await button(page, '保存并预览').click();
    const address = await submitDraft(page);
    await openAsApprover(address, 'renewalContract');
    await expect(compared('结束日期')).toHaveText([inDays(20), '无固定期限']);

    await openByLink(phone, nextMail);
    await button(phone, '改用键盘').click();
    await field(phone, '输入您的姓名').fill(name);
    await button(phone, '确认签署').click();
    await expect(phone.getByText('您已签署')).toBeVisible();
    await sealContract(page, address);
    await expect(statusOf(page)).toHaveText('待生效');
  });
  await Promise.all(
    browser
      .contexts()
      .filter((one) => one !== page.context())
      .map((one) => one.close()),
  );
});

test('someone who is signed in reaches signPage from their contracts, and the bare pad needs the code', async ({
  page,
}) => {
  await closeNoticesAsTheyCome(page);
  await signIn(page, 'staff');
  await open(page, 'organization/myContracts');
  await row(page, '待签署').getByRole('gridcell').first().click();
  await button(page, '去签署').click();
  await expect(button(page, '发送验证码')).toBeVisible();
  await page.goto(page.url().replace('signPage', 'blankPage'));
  await expect(button(page, '发送验证码')).toBeVisible();
  await expect(page).toHaveURL(/contractSign\/sign-contract\/signPage\?id=\d+$/);
});

test('a template is written with variables, previewed, and refused without a place to sign', async ({
  page,
}) => {
  const name = `模板${unique()}`;
  const insert = (variable: string) =>
    page
      .getByRole('group', { name: '插入变量' })
      .getByRole('button', { name: variable, exact: true })
      .click();
  await closeNoticesAsTheyCome(page);
  await signIn(page, 'hr');
  await open(page, 'organization/contractTemplates');
  await button(page, '新增模板').click();
  await field(page, '名称').fill(name);
  await field(page, '正文').fill('乙方是');
  await insert('姓名');
  await insert('盖章处');
  await button(page, '保存').click();
  await expect(page.getByRole('dialog')).toContainText('请插入“签名处”');
  await insert('签名处');
  await button(page, '预览 PDF').click();
  const preview = page.getByRole('dialog', { name: '预览 PDF' });
  await expect(preview.locator('canvas')).toContainText('乙方是【姓名】');
  await preview.getByRole('button', { name: '关闭' }).click();
  await button(page, '保存').click();
  await expect(row(page, name)).toContainText('v1');
});
