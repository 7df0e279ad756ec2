import { DEMO_DOMAIN } from '@/hrmserver/demo/people';
import { DAY } from '@/hrmserver/platform/clock';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { editedPage } from '@/hrmserver/platform/menus/edited-page';
import type { Module } from '@/hrmserver/platform/module';
import type { Services } from '@/hrmserver/platform/services';
import { SLIDE } from './find-slides';
import { slideActions, slideRoutes } from './routes';
import { slides } from './tables';

async function addDemoSlides({ db, clock }: Services): Promise<undefined> {
  const day = (offset: number): string => clock.format(clock.after(offset * DAY)).slice(0, 10);
  const listed = [
    { title: '夏季运动会圆满结束', content: '感谢每一位参赛和助威的同事。', endDate: day(-30) },
    {
      title: '内部推荐奖励翻倍',
      content: '本季度推荐研发岗位候选人，入职满三个月后奖励翻倍。',
      linkUrl: `https://wiki.${DEMO_DOMAIN}/referral`,
    },
    {
      title: '全员大会',
      content: `${day(7)} 15:00，在 12 层大会议室回顾本季度并介绍下季度计划。`,
      endDate: day(7),
    },
  ];
  await installOnce(db, 'demo:slides', (tx) =>
    tx.insert(slides).values(listed.map((slide) => ({ ...slide, createdAt: clock.now() }))),
  );
}

export const slidesModule: Module = {
  routes: slideRoutes,
  menus: [
    editedPage('message:swriper', {
      parent: 'system',
      path: 'slides',
      title: { zh: '轮播消息', en: 'Slideshow' },
      sort: 46,
      roles: ['hr'],
    }),
  ],
  auditActions: Object.values(slideActions),
  hooks: { mayReadFileOf: { [SLIDE]: () => Promise.resolve(true) } },
  demo: addDemoSlides,
};
