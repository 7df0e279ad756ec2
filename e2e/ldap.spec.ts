import { LDAP_PASSWORD, PEOPLE, startLdapServer, SUFFIX } from '@/testing/ldap-server';
import { hasParts } from '@/testing/parts';
import { callAs, expect, signIn, test } from './fixtures';
import { button, field, open, unique } from './screens';

test('an administrator connects a directory, previews a sync and applies it', async ({ page }) => {
  test.skip(!hasParts('ldap'), 'slapd is not installed');
  const ldap = await startLdapServer();
  try {
    const uid = `ldap-${unique()}`;
    await ldap.addPerson(uid, { cn: '目录示例' });
    await signIn(page, 'admin');
    await open(page, 'system/ldap');
    await button(page, '连接目录').click();
    await field(page, '地址').fill(ldap.url);
    await field(page, '绑定 DN').fill(`cn=reader,${SUFFIX}`);
    await field(page, '密码').fill(LDAP_PASSWORD);
    await field(page, '基准 DN').fill(PEOPLE);
    await button(page, '测试连接').click();
    await expect(page.getByText('目录的证书不可信')).toBeInViewport();
    await field(page, 'CA 证书').fill(ldap.certificate);
    await button(page, '测试连接').click();
    await expect(page.getByText('找到 1 人')).toBeVisible();
    await button(page, '保存').click();

    await button(page, '预览同步').click();
    await expect(page.getByRole('group', { name: '变动' })).toContainText(uid);
    expect((await callAs(page, 'GET', `/staff/page?keyword=${uid}`)).total).toBe(0);
    await button(page, '执行同步').click();
    await expect(page.getByText('同步完成')).toBeVisible();
    expect((await callAs(page, 'GET', `/staff/page?keyword=${uid}`)).total).toBe(1);
  } finally {
    await ldap.stop();
  }
});
