import { DEMO_DOMAIN } from '@/hrmserver/demo/people';
import { DAY } from '@/hrmserver/platform/clock';
import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { notices } from './tables';

export async function addDemoNotices({ db, clock }: Services): Promise<undefined> {
  const day = (offset: number): string => clock.format(clock.after(offset * DAY)).slice(0, 10);
  await installOnce(db, 'demo:notices', (tx) =>
    tx.insert(notices).values([
      {
        title: '办公区搬迁已完成',
        html: '<p>研发中心已搬至 3 层。</p>',
        isShown: false,
        createdAt: clock.after(-60 * DAY),
      },
      {
        title: '新版员工手册已发布',
        url: `https://wiki.${DEMO_DOMAIN}/handbook`,
        createdAt: clock.after(-9 * DAY),
      },
      {
        title: '年度体检开始报名',
        html: `<p>今年的体检从 <b>${day(10)}</b> 开始，分三批进行。</p><ul><li>当天请空腹，并携带身份证。</li><li>需要调整批次的同事，请联系人力资源部。</li></ul>`,
        createdAt: clock.after(-4 * DAY),
      },
      {
        title: '办公网络将于本周晚间维护',
        html: `<p>${day(3)} 20:00 至 22:00 更换核心交换机，期间办公网络和打印机暂停使用。</p>`,
        createdAt: clock.after(-DAY),
      },
    ]),
  );
}
