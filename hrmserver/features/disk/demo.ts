import { eq } from 'drizzle-orm';
import { sampleChart, samplePdf } from '@/hrmserver/demo/sample-files';
import { DEMO_COMPANY } from '@/hrmserver/demo/people';
import { HOUR } from '@/hrmserver/platform/clock';
import { installOnce, readFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import type { DiskRight } from '@/lib/contract/disk';
import { openPath } from './folders';
import { openSpace, readQuotas } from './spaces';
import { storeFile } from './store-file';
import { diskShares, type Space } from './tables';

interface Sample {
  by: string;
  space: Space['kind'];
  path: string;
  content: Buffer;
  /** Login names, for the file's folder. */
  shares?: Record<string, DiskRight>;
}

const text = (...lines: string[]): Buffer => Buffer.from(`${lines.join('\r\n')}\r\n`);

/** A path that comes twice makes a second version. */
function samples(): Sample[] {
  const handbook = { by: 'hr', space: 'company', path: '规章制度/员工手册.pdf' } as const;
  const plan = { by: 'staff', space: 'personal', path: '门户改版/发布计划.md' } as const;
  return [
    { ...handbook, content: samplePdf('员工手册', DEMO_COMPANY, '工作时间：9:00 至 18:00。') },
    {
      ...handbook,
      content: samplePdf('员工手册', DEMO_COMPANY, '工作时间：9:30 至 18:30，可弹性一小时。'),
    },
    {
      by: 'hr',
      space: 'company',
      path: '规章制度/差旅报销办法.pdf',
      content: samplePdf(
        '差旅报销办法',
        '出差结束后 30 日内提交报销。',
        '高铁二等座、经济舱据实报销。',
      ),
    },
    {
      by: 'hr',
      space: 'company',
      path: '常用模板/周报模板.md',
      content: text('# 周报', '', '## 本周完成', '', '## 下周计划', '', '## 需要的帮助'),
    },
    {
      by: 'hr',
      space: 'company',
      path: '新人入职指引.txt',
      content: text(
        '1. 到前台领取工牌和电脑。',
        '2. 登录门户，修改密码。',
        '3. 阅读《员工手册》。',
      ),
    },
    {
      by: 'hr',
      space: 'department',
      path: '招聘/校招行程.csv',
      content: text('\ufeff城市,场次,负责人', '北京,3,苏谷雨', '上海,2,褚小满'),
    },
    {
      by: 'hr',
      space: 'personal',
      path: '年度人力规划（草稿）.pdf',
      content: samplePdf('年度人力规划', '研发中心增加 6 人，客户成功部增加 2 人。'),
    },
    {
      by: 'manager',
      space: 'department',
      path: '技术方案/消息中心设计.pdf',
      content: samplePdf('消息中心设计', '消息先入库，再推送。', '离线期间的消息在重连后补发。'),
    },
    {
      by: 'manager',
      space: 'department',
      path: '值班表.csv',
      content: text('\ufeff星期,值班人', '周一,叶小雪', '周二,谢云帆', '周三,邹明溪'),
    },
    {
      by: 'manager',
      space: 'personal',
      path: '季度目标/研发目标.pdf',
      content: samplePdf('研发目标', '门户改版上线。', '线上故障减少一半。'),
      shares: { staff: 'view', hr: 'download' },
    },
    { ...plan, content: text('# 发布计划', '', '- 周二：提测'), shares: { manager: 'edit' } },
    { ...plan, content: text('# 发布计划', '', '- 周二：提测', '- 周四：灰度', '- 周五：全量') },
    {
      by: 'staff',
      space: 'personal',
      path: '门户改版/每周访问量.png',
      content: sampleChart([35, 48, 44, 62, 78, 90]),
    },
    {
      by: 'staff',
      space: 'personal',
      path: '读书笔记.txt',
      content: text('先让它正确，再让它快。'),
    },
  ];
}

export async function addDemoFiles(services: Services): Promise<undefined> {
  const { db, blobs, clock } = services;
  if (await readFact(db, 'demo:disk')) return;
  const quotas = await readQuotas(services);
  const stored = await Promise.all(
    samples().map(async (sample) => ({ ...sample, blob: await blobs.put(sample.content) })),
  );

  await installOnce(db, 'demo:disk', async (tx) => {
    const people = await tx
      .select({ loginName: users.loginName, id: users.id, name: users.name, dept: departments })
      .from(users)
      .innerJoin(departments, eq(departments.id, users.deptId));
    const called = (login: string): (typeof people)[number] =>
      only(people.filter(({ loginName }) => loginName === login));

    for (const [at, { by, space, path, content, blob, shares = {} }] of stored.entries()) {
      const { id, name, dept } = called(by);
      const owners = {
        personal: { kind: 'personal', userId: id },
        department: { kind: 'department', deptId: dept.id },
        company: { kind: 'company' },
      } as const;
      const top = await openSpace(
        tx,
        services,
        owners[space],
        space === 'personal' ? name : dept.name,
      );
      const stamp = { changedBy: id, changedAt: clock.after((at - stored.length) * 29 * HOUR) };
      const cut = path.lastIndexOf('/') + 1;
      const folder = await openPath(tx, stamp, top, path.slice(0, cut));
      const file = {
        name: path.slice(cut),
        blob,
        size: content.length,
        whenTaken: 'version',
      } as const;
      await storeFile(tx, stamp, folder, file, quotas);
      for (const [login, right] of Object.entries(shares)) {
        await tx.insert(diskShares).values({ itemId: folder.id, userId: called(login).id, right });
      }
    }
  });
}
