import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const MINE = '/meetingDetail';
const RECORD = '/meetingOrder/meetingTcRecordDetails';

const outsideMenu = {
  access: 'signedIn',
  activeMenu: MINE,
  bundledOnly: true,
} satisfies Partial<Screen>;
const RATING = { zh: '会议评价', en: 'Meeting rating' };

export const meetingScreens: Screen[] = [
  {
    path: '/meetingIndex',
    bundledOnly: true,
    component: dynamic(() => import('./timeline/timeline').then((module) => module.Timeline)),
  },
  {
    ...outsideMenu,
    path: MINE,
    tabQuery: ['id', 'request'],
    title: { zh: '我的会议', en: 'My meetings' },
    component: dynamic(() => import('./page/meeting-page').then((module) => module.MeetingPage)),
  },
  {
    ...outsideMenu,
    path: RECORD,
    aliases: [`${RECORD}/{tabsName}`],
    tabQuery: ['id'],
    title: { zh: '会议纪要', en: 'Minutes' },
    component: dynamic(() => import('./record/record-page').then((module) => module.RecordPage)),
  },
  {
    ...outsideMenu,
    path: '/meetingOrder/meetingSummaryForeign/{selectDate}/{title}',
    title: { zh: '会议纪要', en: 'Minutes' },
    component: dynamic(() => import('./record/summary').then((module) => module.Summary)),
  },
  {
    ...outsideMenu,
    path: '/meetingStrategy/evaluate/{meetingId}',
    title: RATING,
    component: dynamic(() => import('./ratings').then((module) => module.RateMeeting)),
  },
  {
    ...outsideMenu,
    path: '/meetingEvaluate/meetingEvaluateView/{meetingId}',
    title: RATING,
    component: dynamic(() => import('./ratings').then((module) => module.Ratings)),
  },
  {
    path: '/meetingStrategy/rooms',
    bundledOnly: true,
    component: dynamic(() => import('./rooms/room-list').then((module) => module.Rooms)),
  },
];
