/** The same on screen and in an export. */
import type { Text } from '@/lib/common/locale';
import type { ClaimState, ClaimType } from './claims';

export const TYPE_NAMES: Record<ClaimType, Text> = {
  claim: { zh: '报销', en: 'Claim' },
  advance: { zh: '借款', en: 'Advance' },
};

export const STATE_NAMES: Record<ClaimState, Text> = {
  running: { zh: '审批中', en: 'In approval' },
  returned: { zh: '已退回', en: 'Returned' },
  unpaid: { zh: '待付款', en: 'To be paid' },
  paying: { zh: '付款中', en: 'Being paid' },
  paid: { zh: '已付清', en: 'Paid' },
  failed: { zh: '付款失败', en: 'Payment failed' },
  void: { zh: '已作废', en: 'Void' },
  rejected: { zh: '已拒绝', en: 'Rejected' },
  withdrawn: { zh: '已撤回', en: 'Withdrawn' },
  cancelled: { zh: '已终止', en: 'Cancelled' },
};
