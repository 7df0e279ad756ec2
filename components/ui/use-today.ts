import { useState } from 'react';
import { formatTime } from '@/lib/common/company-time';
import { usePortal } from './portal';

/** The company's date when the screen opened, whatever the browser's zone. */
export function useToday(): string {
  const { timeZone } = usePortal();
  return useState(() => formatTime(new Date(), timeZone).slice(0, 10))[0];
}
