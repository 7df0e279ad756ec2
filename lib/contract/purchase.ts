export const PURCHASE_STATES = [
  'pending',
  'approved',
  'ordered',
  'partial',
  'received',
  'closed',
  'rejected',
  'cancelled',
] as const;
export type PurchaseState = (typeof PURCHASE_STATES)[number];
