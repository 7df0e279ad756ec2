import Add from '@mui/icons-material/Add';
import CheckCircle from '@mui/icons-material/CheckCircle';
import RadioButtonUnchecked from '@mui/icons-material/RadioButtonUnchecked';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import type { RowAction } from '@/components/ui/list/types';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import type { ReplyOf } from '@/lib/contract/call';
import { CHECKLIST_NAMES, DUTY_NAMES, getChecklist } from '@/lib/contract/checklists';
import { checklistMessages } from './messages';
import { Due, POLL_MS, Progress, type Task } from './parts';
import { useTicking } from './use-ticking';

const AssignDialog = onDemand(async () => (await import('./task-dialogs')).AssignDialog);
const AddTaskDialog = onDemand(async () => (await import('./task-dialogs')).AddTaskDialog);

function TaskLine(props: { task: Task; isClosed: boolean; actions: RowAction[] }): ReactNode {
  const { task, isClosed, actions } = props;
  const [t, { locale }] = [useMessages(checklistMessages), useLocale()];
  const outcome = [task.doneBy, task.doneDate?.slice(0, 10), task.note].filter(Boolean).join(' · ');
  return (
    <Box
      component="li"
      sx={{ display: 'flex', alignItems: 'center', gap: 1.5, py: 1.25, borderBottom: BORDER }}
    >
      {task.doneDate ? (
        <CheckCircle color="success" titleAccess={t.done} />
      ) : (
        <RadioButtonUnchecked color="disabled" titleAccess={t.open} />
      )}
      <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
        <Typography>{task.title}</Typography>
        <Typography variant="body2" color="textSecondary">
          {outcome || (
            <>
              {task.ownerName || DUTY_NAMES[task.duty][locale]} ·{' '}
              <Due task={task} isClosed={isClosed} />
            </>
          )}
        </Typography>
      </Box>
      <Box sx={{ display: 'flex', flexDirection: { xs: 'column', sm: 'row' }, gap: 0.5 }}>
        {actions.map(({ label, run }) => (
          <Button
            key={label}
            size="small"
            variant={label === t.finish ? 'outlined' : 'text'}
            onClick={run}
          >
            {label}
          </Button>
        ))}
      </Box>
    </Box>
  );
}

function Checklist({ list }: { list: ReplyOf<typeof getChecklist> }): ReactNode {
  const [t, { locale }, { setTitle }] = [useMessages(checklistMessages), useLocale(), useRoute()];
  const [actionsOf, finishDialog] = useTicking();
  const [assigning, setAssigning] = useState<Task>();
  const [isAdding, setAdding] = useState(false);
  const title = `${CHECKLIST_NAMES[list.kind][locale]} · ${list.userName}`;
  useEffect(() => setTitle(title), [setTitle, title]);
  const day = `${list.kind === 'joining' ? t.firstDay : t.lastDay} ${list.day}`;
  const assign = (task: Task): RowAction[] =>
    list.mayManage && !task.doneDate ? [{ label: t.assign, run: () => setAssigning(task) }] : [];
  return (
    <Page
      title={title}
      summary={<Progress {...list} />}
      lead={[list.deptName, day].filter(Boolean).join(' · ')}
      actions={
        list.mayManage && (
          <Button startIcon={<Add />} onClick={() => setAdding(true)}>
            {t.addTask}
          </Button>
        )
      }
    >
      {list.isClosed && <Alert severity="info">{t.closedDetail}</Alert>}
      <Box component="ul" aria-label={t.task} sx={{ m: 0, p: 0 }}>
        {list.tasks.map((task) => (
          <TaskLine
            key={task.id}
            task={task}
            isClosed={list.isClosed}
            actions={[...assign(task), ...actionsOf(task)]}
          />
        ))}
      </Box>
      {finishDialog}
      {assigning && <AssignDialog task={assigning} onClose={() => setAssigning(undefined)} />}
      {isAdding && <AddTaskDialog id={list.id} onClose={() => setAdding(false)} />}
    </Page>
  );
}

export function ChecklistPage(): ReactNode {
  const query = useCall(
    getChecklist,
    { id: useRouteParam('id') },
    { quiet: true, pollMs: POLL_MS, withPage: true },
  );
  return <Loaded query={query}>{(list) => <Checklist list={list} />}</Loaded>;
}
