import sharp from 'sharp';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { hasParts } from '@/testing/parts';
import { certificateFor, inkOn, signaturesOf, textOf } from '@/testing/poppler';
import { type Service } from '@/testing/service';
import { closeNoticesAsTheyCome } from './approving';
import { approveContract, fetchSealed, sealContract, signByLink, submitDraft } from './contracting';
import { browserTest, callAs, DEMO_TIMEOUT_MS, expect, signIn } from './fixtures';
import { graveViolations, sidewaysScroll } from './inspect';
import { addPhoto, enterForm, phonePhoto, readerOf } from './joining';
import { addCandidate, inDays, makeOffer, recordAcceptance } from './recruiting';
import { button, field, open, row, submitSignIn } from './screens';
import { startOwnDemo } from './own-demo';

// A service of its own, since its system mail goes through Postfix.
const test = browserTest.extend<object, { rig: { service: Service; mail: MailServers } }>({
  rig: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide) => {
      const [service, mail] = await Promise.all([startOwnDemo(), startMailServers()]);
      await provide({ service, mail });
      await Promise.all([service.stop(), mail.stop()]);
    },
    { scope: 'worker', timeout: DEMO_TIMEOUT_MS },
  ],
  baseURL: ({ rig }, provide) => provide(`${rig.service.origin}/hrm/web/`),
});

test.skip(!hasParts('mail', 'poppler'), 'Dovecot, Postfix and Poppler are not all installed');

const HIRE = { name: '张喆', email: 'bob@corp.test', mobile: '19900000999' };
const ID_NUMBER = '990000199506180011';

test('a candidate joins, signs a contract that is sealed, and signs in, with nothing typed twice', async ({
  page,
  browser,
  rig: { mail, service },
}) => {
  test.setTimeout(300_000);
  const nextMail = readerOf(mail, HIRE.email);
  const phone = await browser.newPage({
    viewport: { width: 390, height: 800 },
    locale: 'zh-CN',
    hasTouch: true,
  });
  await closeNoticesAsTheyCome(page);
  let candidate = '';

  await test.step('the system sender and the company certificate are set', async () => {
    await signIn(page, 'admin');
    const [user, { host, smtpPort: port, password }] = ['system@corp.test', mail];
    const smtp = { host, port, security: 'none', user, password };
    await callAs(page, 'PUT', '/sysMailSender', { senderName: '人事系统', senderAddr: user, smtp });
    const file = {
      name: '公司.p12',
      mimeType: 'application/x-pkcs12',
      buffer: certificateFor('示例科技', 'secret'),
    };
    const reply = await page.request.post('hrmserver/sealCertificate/set', {
      multipart: { password: 'secret', file },
      headers: { origin: service.origin },
    });
    expect(await reply.json()).toMatchObject({ errno: 0 });
  });

  await test.step('the recruiter makes an offer, which is accepted', async () => {
    await signIn(page, 'recruiter');
    candidate = await addCandidate(page, HIRE);
    await makeOffer(page);
    await recordAcceptance(page);
  });

  await test.step('the form is filled in on a phone, and outlasts a reload', async () => {
    await enterForm(phone, nextMail, '请填写入职登记表');
    await expect(field(phone, '姓名')).toHaveValue(HIRE.name);
    await expect(field(phone, '手机号')).toHaveValue(HIRE.mobile);
    await field(phone, '证件号码').fill(ID_NUMBER.replace('18', '19'));
    await field(phone, '住址').fill('示例路 1 号');
    await expect(field(phone, '证件号码')).toHaveAccessibleDescription(/校验位/);
    await field(phone, '证件号码').fill(ID_NUMBER);
    await expect(field(phone, '出生日期')).toHaveValue('1995-06-18');
    await field(phone, '紧急联系人').fill('张示例');
    await field(phone, '紧急联系电话').fill('19900000998');
    await field(phone, '参加工作日期').fill('2017-07-01');
    await expect(phone.getByText('草稿已保存')).toBeVisible();
    await phone.reload();
    await expect(field(phone, '参加工作日期')).toHaveValue('2017-07-01');

    const photo = await phonePhoto(HIRE.name);
    for (const side of ['证件人像面', '身份证国徽面']) await addPhoto(phone, side, photo);
    expect(await sidewaysScroll(phone)).toBe(0);
    expect(await graveViolations(phone)).toEqual([]);
    await phone.getByRole('checkbox').check();
    await button(phone, '提交给人事').click();
    await expect(phone.getByText('已提交，人事正在审核')).toBeVisible();
  });

  await test.step('HR returns it, and has them join once it is mended', async () => {
    await signIn(page, 'hr');
    await open(page, 'organization/entries');
    await row(page, HIRE.name).click();
    const photo = await page.getByRole('link', { name: '证件人像面' }).getAttribute('href');
    const stored = await sharp(await (await page.request.get(photo!)).body()).metadata();
    expect(stored).toMatchObject({ width: 2400, height: 1500 });
    await button(page, '退回').click();
    await field(page, '需要修改什么').fill('请补上工资卡');
    await page.getByRole('dialog').getByRole('button', { name: '退回' }).click();

    await enterForm(phone, nextMail, '请修改入职登记表');
    await expect(phone.getByText('请补上工资卡')).toBeVisible();
    await field(phone, '银行账号').fill('6200 0000 0000 0005');
    await phone.getByRole('checkbox').check();
    await button(phone, '提交给人事').click();
    await expect(phone).toHaveURL(/\/entryDetail$/);

    await open(page, page.url());
    await button(page, '审核通过').click();
    await button(page, '办理入职').click();
    await expect(field(page, '登录名')).toHaveValue('zhang.zhe');
    await page.getByRole('dialog').getByRole('button', { name: '办理入职' }).click();
    await page.getByRole('main').getByRole('link', { name: '合同', exact: true }).click();
  });

  await test.step('the contract is approved, signed from its link, and sealed', async () => {
    const contract = await submitDraft(page);
    await approveContract(page, contract);
    await signByLink(phone, nextMail);
    await sealContract(page, contract);
    const pdf = await fetchSealed(phone, nextMail);
    const text = textOf(pdf).replace(/\s/g, '');
    const [year, month, day] = inDays(0).split('-').map(Number);
    for (const fact of [
      HIRE.name,
      ID_NUMBER,
      '示例路1号',
      '后端工程师',
      '20,000.00',
      '18,000.00',
      `${year}年${month}月${day}日`,
      '签署记录',
    ])
      expect(text).toContain(fact);
    expect(signaturesOf(pdf)).toContain('Signature is Valid');
    expect(inkOn(pdf, 1)).toBeDefined();
  });

  await test.step('they set a password and sign in to their own checklist and contract', async () => {
    const password = 'my very first password';
    await phone.goto((await nextMail('设置您的登录密码')).link);
    await field(phone, '新密码').fill(password);
    await field(phone, '确认新密码').fill(password);
    await button(phone, '设置密码').click();
    await phone.getByRole('link', { name: '登录' }).click();
    await submitSignIn(phone, 'zhang.zhe', password);
    await expect(phone.getByRole('link', { name: '张喆 · 阅读员工手册' })).toBeVisible();
    await open(phone, new URL('organization/myContracts', phone.url()).href);
    await expect(phone.getByRole('main')).toContainText('履行中');

    await signIn(page, 'recruiter');
    await open(page, candidate);
    await expect(page.getByRole('main')).toContainText('已入职');
  });
  await phone.close();
});
