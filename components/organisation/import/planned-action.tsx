import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { useStaffLabels, type StaffLabels } from '../labels';
import { staffSheetMessages } from './messages';

const TONES = {
  add: 'success',
  change: 'primary',
  none: 'info',
  enable: 'success',
  disable: 'error',
} as const;

/** What an import or a sync would do to one person, and to which fields. */
export function PlannedAction(props: { action: keyof typeof TONES; changed: string[] }): ReactNode {
  const t = useMessages(staffSheetMessages);
  const labels = useStaffLabels();
  return (
    <>
      <Tag tone={TONES[props.action]}>{t[props.action]}</Tag>{' '}
      {props.changed.map((field) => labels[field as keyof StaffLabels]).join(', ')}
    </>
  );
}
