import { useState, type ReactNode } from 'react';
import type { RowAction } from '@/components/ui/list/types';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { tickTask } from '@/lib/contract/checklists';
import { checklistMessages } from './messages';
import { useRefreshTasks, type Task } from './parts';

const FinishDialog = onDemand(async () => (await import('./task-dialogs')).FinishDialog);

/** What the reader can do to a task, and the dialog that it opens. */
export function useTicking(): [(task: Task) => RowAction[], ReactNode] {
  const [t, refresh] = [useMessages(checklistMessages), useRefreshTasks()];
  const [finishing, setFinishing] = useState<Task>();
  const reopen = useAction(({ id }: Task) => api(tickTask, { id, isDone: false }).finally(refresh));
  const actionsOf = (task: Task): RowAction[] => {
    if (!task.mayTick) return [];
    return task.doneDate
      ? [{ label: t.reopen, run: () => reopen.run(task) }]
      : [{ label: t.finish, run: () => setFinishing(task) }];
  };
  return [
    actionsOf,
    finishing && <FinishDialog task={finishing} onClose={() => setFinishing(undefined)} />,
  ];
}
