import type { Text } from '@/lib/common/locale';

export const STORED_ENTRY_STATES = [
  'invited',
  'filling',
  'submitted',
  'returned',
  'approved',
  'joined',
  'withdrawn',
  'noShow',
] as const;

/** `expired` is a form that waits for the new hire, whose link has run out. */
export const ENTRY_STATES = [...STORED_ENTRY_STATES, 'expired'] as const;
export type EntryState = (typeof ENTRY_STATES)[number];

export const ENTRY_STATE_NAMES: Record<EntryState, Text> = {
  invited: { zh: '已邀请', en: 'Invited' },
  filling: { zh: '填写中', en: 'Filling in' },
  submitted: { zh: '待审核', en: 'To review' },
  returned: { zh: '已退回', en: 'Returned' },
  approved: { zh: '待入职', en: 'To join' },
  joined: { zh: '已入职', en: 'Joined' },
  withdrawn: { zh: '已取消', en: 'Withdrawn' },
  noShow: { zh: '未报到', en: 'Did not come' },
  expired: { zh: '链接已过期', en: 'Link expired' },
};
