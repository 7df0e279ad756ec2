import type { Locator, Page } from '@playwright/test';
import { formatTime } from '@/lib/common/company-time';
import { choose, closeNoticesAsTheyCome, select } from './approving';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { inDays } from './recruiting';
import { button, field, open, unique } from './screens';

/** Open all day, so that its lane runs from 00:00 to 24:00. */
async function addRoom(page: Page) {
  await signIn(page, 'hr');
  const name = `测试室${unique()}`;
  const room = { name, seats: 400, opensAt: '00:00', closesAt: '24:00', sort: 900 };
  return { name, ...(await callAs(page, 'POST', '/meetingRoom/create', room)) };
}

async function pointAt(lane: Locator, hour: number) {
  const box = (await lane.locator('[data-lane]').boundingBox())!;
  return { x: box.x + (box.width * hour) / 24, y: box.y + box.height / 2 };
}

async function drag(page: Page, lane: Locator, fromHour: number, toHour: number) {
  const [from, to] = [await pointAt(lane, fromHour), await pointAt(lane, toHour)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** From ten minutes ago, within today. */
function underWay() {
  const time = (minutes: number) =>
    formatTime(new Date(Date.now() + minutes * 60_000), 'Asia/Shanghai');
  const [start, end] = [`${inDays(0)} 00:00:00`, `${inDays(1)} 00:00:00`];
  return { startTime: [time(-10), start].sort()[1], endTime: [time(30), end].sort()[0] };
}

test('a meeting goes from booking to rating', async ({ page, browser, baseURL }) => {
  test.slow();
  const [room, title, main] = [await addRoom(page), `方案评审${unique()}`, page.getByRole('main')];
  const timeline = `meetingIndex?day=${inDays(1)}&room=${room.id}`;
  const lane = page.getByRole('group', { name: room.name });
  const block = (hours: string, on = page) =>
    on.getByRole('button', { name: `${title} · ${hours}` });
  const staff = await browser.newPage({ baseURL, locale: 'zh-CN' });
  await closeNoticesAsTheyCome(page);
  await signIn(page, 'manager');
  await signIn(staff, 'staff');
  await open(staff, timeline);

  await test.step('it is drawn, moved and extended, and a colleague sees that at once', async () => {
    await open(page, timeline);
    await drag(page, lane, 10.05, 11.05);
    await expect(field(page, '结束')).toHaveValue('11:00');
    await field(page, '主题').fill(title);
    await choose(page, select(page, '参会人'), '叶小雪', true);
    expect(await graveViolations(page)).toEqual([]);
    await page.getByRole('dialog').getByRole('button', { name: '预订', exact: true }).click();
    await expect(block('10:00–11:00', staff)).toBeVisible();

    await expect(block('10:00–11:00')).toBeVisible();
    await drag(page, lane, 10.3, 12.3);
    await expect(block('12:00–13:00')).toBeVisible();
    await drag(page, lane, 12.95, 13.45);
    await block('12:00–13:30').focus();
    for (const key of ['ArrowRight', 'ArrowRight', 'Shift+ArrowLeft', 'Enter'])
      await page.keyboard.press(key);
    await block('12:30–13:45', staff).click();
    await button(staff, '参加').click();
    await expect(staff.getByRole('region', { name: '参会人' })).toContainText('2 人，2 人参加');
  });
  const id = new URL(staff.url()).searchParams.get('id');

  await test.step('it is held, minuted and ended early', async () => {
    await callAs(page, 'PUT', '/meetingOrder/update', {
      id,
      roomId: room.id,
      title,
      ...underWay(),
    });
    await button(staff, '签到').click();
    await open(page, 'index');
    await page
      .getByRole('region', { name: /今天的会议/ })
      .getByRole('link', { name: title })
      .click();
    await expect(page.getByRole('region', { name: '参会人' })).toContainText('已签到');
    await button(page, '提前结束').click();
    await page.getByRole('dialog').getByRole('button', { name: '提前结束' }).click();
    await main.getByRole('link', { name: '纪要与行动项' }).click();
    await field(page, '会议纪要').fill('采用方案二 <b>不加粗</b>');
    await button(page, '保存').click();
    await page.getByRole('tab', { name: '行动项' }).click();
    await button(page, '添加行动项').click();
    await field(page, '行动项').fill('整理接口文档');
    await choose(page, select(page, '负责人'), '叶小雪', true);
    await page.getByRole('dialog').getByRole('button', { name: '保存' }).click();
    await expect(page.getByRole('checkbox', { name: '整理接口文档' })).toBeVisible();
    await page.getByRole('tab', { name: '录音' }).click();
    await select(page, '关联录音').click();
    await page.getByRole('option').first().click();
    await expect(button(page, '取消关联')).toBeVisible();
  });

  await test.step('an attendee rates it, and the organiser sees the result', async () => {
    await staff.getByRole('link', { name: '评价会议' }).click();
    for (const [aspect, stars] of [
      ['目标明确', 5],
      ['节奏合适', 4],
      ['有结论', 3],
    ] as const)
      await staff
        .getByRole('radiogroup', { name: aspect })
        .locator('label')
        .nth(stars - 1)
        .click();
    await field(staff, '意见和建议').fill('材料请提前发');
    await button(staff, '提交评价').click();
    await expect(staff).toHaveURL(/meetingDetail/);
    await open(page, `meetingEvaluate/meetingEvaluateView/${id}`);
    await expect(main).toContainText(/1 人中有 1 人评价.*4\.0.*材料请提前发/s);
  });

  await test.step('someone who was not there reads the summary only once it is shared', async () => {
    const summary = `meetingOrder/meetingSummaryForeign/${inDays(0)}/${title}`;
    await signIn(staff, 'recruiter');
    await open(staff, summary);
    await expect(staff.getByRole('main')).toContainText('没有权限');
    await open(page, `meetingOrder/meetingTcRecordDetails/minutes?id=${id}`);
    await button(page, '分享摘要').click();
    await page.getByRole('radio', { name: '全体员工' }).check();
    await page.getByRole('dialog').getByRole('button', { name: '保存' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await open(staff, summary);
    await expect(staff.getByRole('main')).toContainText(/采用方案二 <b>不加粗<\/b>.*整理接口文档/s);
  });
  await staff.close();
});

test('a free room is found, and a series lists the clash that it then skips', async ({ page }) => {
  const room = await addRoom(page);
  const taken = { startTime: `${inDays(15)} 09:30`, endTime: `${inDays(15)} 10:30` };
  await callAs(page, 'POST', '/meetingOrder/create', { roomId: room.id, title: '先到', ...taken });
  await signIn(page, 'finance');
  await open(page, `meetingIndex?day=${inDays(8)}`);
  await button(page, '查找空闲会议室').click();
  await field(page, '人数').fill('300');
  await expect(button(page, '预订春分')).toBeHidden();
  await button(page, `预订${room.name}`).click();
  const dialog = page.getByRole('dialog', { name: '预订会议室' });
  await field(page, '主题').fill('周例会');
  await choose(page, select(page, '重复'), '每周');
  await field(page, '重复到').fill(inDays(22));
  await page.getByRole('checkbox', { name: '跳过节假日和休息日' }).uncheck();
  await expect(dialog).toContainText(`${inDays(15)} · ${room.name}在 09:30–10:30 已被预订`);
  await page.getByRole('checkbox', { name: '跳过这些，预订其余的' }).check();
  await dialog.getByRole('button', { name: '预订', exact: true }).click();
  await expect(dialog).toBeHidden();
  await open(page, `meetingIndex?day=${inDays(22)}&span=week`);
  await button(page, `${room.name}，${inDays(22)}，1 场会议`).click();
  await expect(page.getByRole('group', { name: `${room.name} ${inDays(22)}` })).toContainText(
    '周例会',
  );
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test('a tap chooses a time, and a finger extends it', async ({ page }) => {
    const room = await addRoom(page);
    await open(page, `meetingIndex?day=${inDays(2)}&room=${room.id}`);
    const lane = page.getByRole('group', { name: room.name });
    const { x, y } = await pointAt(lane, 9.1);
    await page.touchscreen.tap(x, y);
    await expect(page.getByRole('main').getByRole('status')).toHaveText(`${room.name} 09:00–10:00`);

    const touch = await page.context().newCDPSession(page);
    for (const [type, hour] of [
      ['touchStart', 9.9],
      ['touchMove', 10.3],
      ['touchMove', 10.9],
    ] as const)
      await touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: [await pointAt(lane, hour)],
      });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect(page.getByRole('main').getByRole('status')).toHaveText(`${room.name} 09:00–11:00`);
    await button(page, '预订').last().click();
    await expect(field(page, '结束')).toHaveValue('11:00');
  });
});
