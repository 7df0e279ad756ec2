import { useMessages } from '@/components/ui/locale';
import type { Locale } from '@/lib/common/locale';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';

export type StaffLabels = Record<keyof typeof STAFF_LABELS, string>;

function labelsIn(locale: Locale): StaffLabels {
  const entries = Object.entries(STAFF_LABELS).map(([name, label]) => [name, label[locale]]);
  return Object.fromEntries(entries) as StaffLabels;
}

const LABELS = { zh: labelsIn('zh'), en: labelsIn('en') };

export function useStaffLabels(): StaffLabels {
  return useMessages(LABELS);
}
