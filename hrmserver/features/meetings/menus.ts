import type { BuiltInMenu } from '@/hrmserver/platform/menus/install';
import {
  LIST_ROOMS,
  MANAGE_ROOMS,
  MY_MEETINGS_PATH,
  TIMELINE_PATH,
} from '@/lib/contract/meeting-words';

export const meetingMenus: BuiltInMenu[] = [
  {
    key: 'meeting',
    title: { zh: '会议', en: 'Meetings' },
    path: 'meetingStrategy',
    icon: 'calendar',
    sort: 140,
  },
  {
    key: 'meeting.timeline',
    parent: 'meeting',
    title: { zh: '预订会议室', en: 'Book a room' },
    path: TIMELINE_PATH,
    component: 'meeting/index',
    icon: 'calendar',
    sort: 10,
    forEveryone: true,
  },
  {
    key: 'meeting.mine',
    parent: 'meeting',
    title: { zh: '我的会议', en: 'My meetings' },
    path: MY_MEETINGS_PATH,
    component: 'meeting/detail',
    icon: 'form',
    sort: 20,
    forEveryone: true,
  },
  {
    key: 'meeting.rooms',
    parent: 'meeting',
    title: { zh: '会议室管理', en: 'Rooms' },
    path: 'rooms',
    component: 'meeting/rooms',
    icon: 'room',
    sort: 30,
    permission: LIST_ROOMS,
    roles: ['hr'],
    buttons: [
      {
        permission: MANAGE_ROOMS,
        title: { zh: '管理会议室，取消他人的预订', en: "Edit rooms, and cancel others' bookings" },
        roles: ['hr'],
      },
    ],
  },
];
