import TaskAlt from '@mui/icons-material/TaskAlt';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { listInternChecks, listMyTasks, pathOfChecklist } from '@/lib/contract/checklists';
import { checklistMessages } from './messages';
import { Due, KindTag, POLL_MS, useStateTabs, type Task } from './parts';
import { useTicking } from './use-ticking';

function TaskList({ title, call }: { title: string; call: typeof listMyTasks }): ReactNode {
  const [t, navigate] = [useMessages(checklistMessages), useNavigate()];
  const [state, tabs] = useStateTabs();
  const [actionsOf, dialog] = useTicking();
  const list = useList(call, {
    pollMs: POLL_MS,
    request: ({ page, limit }) => ({ state, page, limit }),
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const outcome: Column<Task>[] =
    state === 'done'
      ? [
          { key: 'doneBy', label: t.doneBy, width: 100 },
          { key: 'note', label: t.note, width: 140, grow: 1, muted: true },
        ]
      : [{ key: 'dueDate', label: t.due, width: 175, render: (task) => <Due task={task} /> }];
  return (
    <>
      <ListPage
        title={title}
        list={list}
        banner={tabs}
        empty={{ icon: <TaskAlt />, title: t.noTasks }}
        onOpen={({ checklistId }) => navigate(pathOfChecklist(checklistId))}
        rowActions={{ width: 110, of: actionsOf }}
        columns={[
          { key: 'title', label: t.task, width: 200, grow: 2 },
          { key: 'userName', label: t.person, width: 100 },
          { key: 'kind', label: t.kind, width: 90, render: (task) => <KindTag kind={task.kind} /> },
          { key: 'deptName', label: t.department, width: 120, muted: true },
          ...outcome,
        ]}
      />
      {dialog}
    </>
  );
}

export function MyTasks(): ReactNode {
  return <TaskList title={useMessages(checklistMessages).myTasks} call={listMyTasks} />;
}

export function InternChecks(): ReactNode {
  return <TaskList title={useMessages(checklistMessages).itCheck} call={listInternChecks} />;
}
