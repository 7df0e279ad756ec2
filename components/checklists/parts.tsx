import Box from '@mui/material/Box';
import LinearProgress from '@mui/material/LinearProgress';
import type { ReactNode } from 'react';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { useRefresh } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import type { Read } from '@/lib/contract/call';
import {
  CHECKLIST_NAMES,
  getChecklist,
  listChecklists,
  listInternChecks,
  listMyTasks,
  type ChecklistKind,
  type checklistRow,
  type checklistTask,
} from '@/lib/contract/checklists';
import { checklistMessages } from './messages';

export type Task = Read<typeof checklistTask>;

export const POLL_MS = 60_000;

export function useRefreshTasks(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(getChecklist, listChecklists, listMyTasks, listInternChecks);
}

export function KindTag({ kind }: { kind: ChecklistKind }): ReactNode {
  const { locale } = useLocale();
  return (
    <Tag tone={kind === 'joining' ? 'success' : 'warning'}>{CHECKLIST_NAMES[kind][locale]}</Tag>
  );
}

export function Due({ task, isClosed }: { task: Task; isClosed?: boolean }): ReactNode {
  const [t, today] = [useMessages(checklistMessages), useToday()];
  const isOverdue = !task.doneDate && !isClosed && task.dueDate < today;
  return (
    <Box component="span" sx={{ whiteSpace: 'nowrap' }}>
      {task.dueDate} {isOverdue && <Tag tone="error">{t.isOverdue}</Tag>}
    </Box>
  );
}

export function Progress({ done, total, overdue, isClosed }: Read<typeof checklistRow>): ReactNode {
  const t = useMessages(checklistMessages);
  if (isClosed) return <Tag>{t.closed}</Tag>;
  return (
    <Box component="span" sx={{ display: 'inline-flex', alignItems: 'center', gap: 1 }}>
      <LinearProgress
        variant="determinate"
        value={total && (100 * done) / total}
        aria-label={t.progress}
        sx={{ width: 72, height: 6, borderRadius: 3 }}
      />
      {done}/{total}
      {overdue > 0 && <Tag tone="error">{t.overdue(overdue)}</Tag>}
    </Box>
  );
}

/** The `state` in the address, and the tabs that set it. */
export function useStateTabs(): ['open' | 'done', ReactNode] {
  const [t, { query, setQuery }] = [useMessages(checklistMessages), useRoute()];
  const state = query.get('state') === 'done' ? 'done' : 'open';
  const tabs = (
    <ListTabs
      value={state}
      views={(['open', 'done'] as const).map((value) => ({ value, label: t[value] }))}
      onChange={(next) => setQuery({ state: next, page: undefined })}
    />
  );
  return [state, tabs];
}
