import type { Text } from '@/lib/common/locale';

export const LIST_ROOMS = 'meeting:room:list';
export const MANAGE_ROOMS = 'meeting:room:edit';

export const MEETING_LIMITS = {
  rooms: 500,
  attendees: 200,
  occurrences: 366,
  actions: 100,
  recordings: 10,
  /** How long ago a new booking may have begun. */
  minutesLate: 30,
  /** How long before the start one can check in, and is reminded. */
  minutesEarly: 15,
};

export const EQUIPMENT = ['screen', 'projector', 'video', 'whiteboard', 'microphone'] as const;
export type Equipment = (typeof EQUIPMENT)[number];

export const EQUIPMENT_NAMES: Record<Equipment, Text> = {
  screen: { zh: '显示屏', en: 'Screen' },
  projector: { zh: '投影仪', en: 'Projector' },
  video: { zh: '视频会议', en: 'Video calls' },
  whiteboard: { zh: '白板', en: 'Whiteboard' },
  microphone: { zh: '话筒', en: 'Microphones' },
};

export const REPEATS = ['none', 'workdays', 'weekly', 'fortnightly', 'monthly'] as const;
export type Repeat = (typeof REPEATS)[number];

export const REPEAT_NAMES: Record<Repeat, Text> = {
  none: { zh: '不重复', en: 'Does not repeat' },
  workdays: { zh: '每个工作日', en: 'Every workday' },
  weekly: { zh: '每周', en: 'Every week' },
  fortnightly: { zh: '每两周', en: 'Every two weeks' },
  monthly: { zh: '每月', en: 'Every month' },
};

export const SCOPES = ['one', 'following', 'all'] as const;
export type Scope = (typeof SCOPES)[number];

/** These two hold the room. */
export const HOLDING = ['pending', 'confirmed'] as const;
const STORED_STATES = [...HOLDING, 'cancelled', 'rejected', 'released'] as const;
export type StoredState = (typeof STORED_STATES)[number];

/** The last two are a confirmed meeting, by the clock. */
export const MEETING_STATES = [...STORED_STATES, 'running', 'ended'] as const;
export type MeetingState = (typeof MEETING_STATES)[number];

export const MEETING_STATE_NAMES: Record<MeetingState, Text> = {
  pending: { zh: '待审批', en: 'Awaiting approval' },
  confirmed: { zh: '已预订', en: 'Booked' },
  running: { zh: '进行中', en: 'In progress' },
  ended: { zh: '已结束', en: 'Ended' },
  cancelled: { zh: '已取消', en: 'Cancelled' },
  rejected: { zh: '未获批准', en: 'Not approved' },
  released: { zh: '无人签到，已释放', en: 'Released: nobody came' },
};

/** A `closure` keeps a room shut for a while. An `interview` is changed from its candidate's page. */
export const BOOKING_KINDS = ['meeting', 'interview', 'closure'] as const;
export type BookingKind = (typeof BOOKING_KINDS)[number];

export const REPLIES = ['none', 'accepted', 'declined'] as const;
export type Reply = (typeof REPLIES)[number];

export const SHARINGS = ['attendees', 'chosen', 'everyone'] as const;
export type Sharing = (typeof SHARINGS)[number];

export const ASPECTS = ['purpose', 'pace', 'outcome'] as const;
export type Aspect = (typeof ASPECTS)[number];

export const RECORD_TABS = ['minutes', 'actions', 'recordings'] as const;
export type RecordTab = (typeof RECORD_TABS)[number];

type Id = number | string;

export const TIMELINE_PATH = '/meetingIndex';
export const MY_MEETINGS_PATH = '/meetingDetail';
export const meetingPath = (id: Id): string => `${MY_MEETINGS_PATH}?id=${id}`;
export const ratingPath = (id: Id): string => `/meetingStrategy/evaluate/${id}`;
export const ratingsPath = (id: Id): string => `/meetingEvaluate/meetingEvaluateView/${id}`;

/** Without a meeting, it lists those of all the reader's meetings. */
export const recordPath = (tab: RecordTab, id?: Id): string =>
  `/meetingOrder/meetingTcRecordDetails/${tab}${id ? `?id=${id}` : ''}`;

/** A title as one segment of a path. */
export const slugOf = (title: string): string => title.replace(/[/\\%?#.\s]+/g, '-');

export const summaryPath = (startTime: string, title: string): string =>
  `/meetingOrder/meetingSummaryForeign/${startTime.slice(0, 10)}/${encodeURIComponent(slugOf(title))}`;
