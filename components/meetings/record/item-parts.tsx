import Box from '@mui/material/Box';
import Checkbox from '@mui/material/Checkbox';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  getMeetingRecord,
  getSummaries,
  listMyActionItems,
  tickActionItem,
  type actionItem,
} from '@/lib/contract/meeting-records';
import { recordMessages } from './messages';

export type Item = Read<typeof actionItem>;

export function useRefreshRecord(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(getMeetingRecord, listMyActionItems, getSummaries);
}

export function ItemTick({ item: { id, title, isDone, mayTick } }: { item: Item }): ReactNode {
  const refresh = useRefreshRecord();
  const tick = useAction(() => api(tickActionItem, { id, isDone: !isDone }).finally(refresh));
  return (
    <Box
      component="label"
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: 0.5,
        minWidth: 0,
        overflowWrap: 'anywhere',
        textDecoration: isDone ? 'line-through' : 'none',
      }}
    >
      <Checkbox checked={isDone} disabled={!mayTick} onChange={() => tick.run()} />
      {title}
    </Box>
  );
}

export function Due({ item: { dueDate, isDone } }: { item: Item }): ReactNode {
  const [t, today] = [useMessages(recordMessages), useToday()];
  if (!dueDate || isDone || dueDate >= today) return dueDate;
  return (
    <Box component="span" sx={{ color: 'error.main' }}>
      {dueDate} {t.overdue}
    </Box>
  );
}
