import type { ReactNode } from 'react';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { addTask, assignTask, tickTask } from '@/lib/contract/checklists';
import { checklistMessages } from './messages';
import { useRefreshTasks, type Task } from './parts';

const QUIET = { quiet: true };

function useSave(onClose: () => void): (writing: Promise<unknown>) => Promise<void> {
  const refresh = useRefreshTasks();
  return (writing) => writing.finally(refresh).then(onClose);
}

export function FinishDialog({ task, onClose }: { task: Task; onClose: () => void }): ReactNode {
  const [t, save] = [useMessages(checklistMessages), useSave(onClose)];
  const form = useCallForm({
    schema: tickTask.request,
    defaultValues: { id: task.id, isDone: true, note: '' },
    onSubmit: (values) => save(api(tickTask, values, QUIET)),
  });
  return (
    <FormDialog
      width={440}
      title={t.finishTitle(task.title)}
      submitLabel={t.finish}
      form={form}
      onClose={onClose}
    >
      <TextField
        name="note"
        label={t.note}
        hint={task.duty === 'it' ? t.noteHint : undefined}
        autoFocus
      />
    </FormDialog>
  );
}

export function AssignDialog({ task, onClose }: { task: Task; onClose: () => void }): ReactNode {
  const [t, save] = [useMessages(checklistMessages), useSave(onClose)];
  const form = useCallForm({
    schema: assignTask.request,
    defaultValues: { id: task.id, ownerId: '' },
    onSubmit: (values) => save(api(assignTask, values, QUIET)),
  });
  return (
    <FormDialog width={440} title={task.title} submitLabel={t.assign} form={form} onClose={onClose}>
      <PersonField name="ownerId" label={t.owner} required />
    </FormDialog>
  );
}

export function AddTaskDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const [t, save] = [useMessages(checklistMessages), useSave(onClose)];
  const form = useCallForm({
    schema: addTask.request,
    defaultValues: { id, title: '', ownerId: '', dueDate: useToday() },
    onSubmit: (values) => save(api(addTask, values, QUIET)),
  });
  return (
    <FormDialog width={440} title={t.addTask} form={form} onClose={onClose}>
      <TextField name="title" label={t.task} required autoFocus />
      <PersonField name="ownerId" label={t.owner} required />
      <TextField name="dueDate" label={t.due} type="date" required />
    </FormDialog>
  );
}
