import CheckCircle from '@mui/icons-material/CheckCircle';
import Close from '@mui/icons-material/Close';
import Replay from '@mui/icons-material/Replay';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import LinearProgress from '@mui/material/LinearProgress';
import Typography from '@mui/material/Typography';
import { useEffect, useRef, useSyncExternalStore, type ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { BORDER, FLOATING_SHADOW } from '@/components/ui/theme';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useRefresh } from '@/components/ui/use-call';
import { formatSize } from '@/lib/common/file-size';
import { ItemIcon } from '../item-icon';
import { DISK_READS } from '../items';
import { uploadingMessages } from './messages';
import { isUnfinished, type Task, type UploadQueue } from './upload-queue';

const ROWS_SHOWN = 30;
const REFRESH_MS = 2000;
const FIRST_TO_LAST: Task['state'][] = ['failed', 'running', 'waiting', 'done', 'cancelled'];

const TRAY = {
  position: 'absolute',
  right: 12,
  bottom: 12,
  width: 360,
  maxWidth: 'calc(100% - 24px)',
  overflow: 'hidden',
  border: BORDER,
  borderRadius: 1.5,
  bgcolor: 'background.paper',
  boxShadow: FLOATING_SHADOW,
};
const ROW = { display: 'flex', alignItems: 'center', gap: 1, px: 1.5, py: 0.75 };

function TaskRow({ task, queue }: { task: Task; queue: UploadQueue }): ReactNode {
  const t = useMessages(uploadingMessages);
  const { key, name, state } = task;
  const size = task.isFolder ? '' : formatSize(task.size);
  const progress = state === 'running' ? ` · ${Math.round(task.fraction * 100)}%` : '';
  return (
    <Box component="li" sx={ROW}>
      <ItemIcon name={name} isFolder={task.isFolder} />
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Typography variant="body2" noWrap>
          {name}
        </Typography>
        <Typography
          variant="caption"
          component="p"
          color={state === 'failed' ? 'error' : 'textSecondary'}
        >
          {state === 'cancelled' ? t.cancelled : (task.remark ?? size + progress)}
        </Typography>
      </Box>
      {state === 'done' && <CheckCircle color="success" fontSize="small" sx={{ m: 0.5 }} />}
      {isUnfinished(task) && (
        <IconAction size="small" label={t.cancel(name)} onClick={() => queue.cancel(key)}>
          <Close fontSize="small" />
        </IconAction>
      )}
      {(state === 'failed' || state === 'cancelled') && (
        <IconAction size="small" label={t.retry(name)} onClick={() => queue.retry(key)}>
          <Replay fontSize="small" />
        </IconAction>
      )}
    </Box>
  );
}

export function UploadTray({ queue }: { queue: UploadQueue }): ReactNode {
  const [t, ui] = [useMessages(uploadingMessages), useMessages(uiMessages)];
  const refresh = useRefresh();
  const tasks = useSyncExternalStore(queue.subscribe, queue.tasks, queue.tasks);
  const inState = (wanted: Task['state']): Task[] => tasks.filter(({ state }) => state === wanted);
  const [done, failed] = [inState('done'), inState('failed').length];
  const isBusy = tasks.some(isUnfinished);
  useUnsavedWork(isBusy);

  const refreshedAt = useRef(0);
  const isEmpty = tasks.length === 0;
  const [doneCount, lastDone] = [done.length, done.at(-1)?.key];
  useEffect(() => {
    if (isEmpty || (isBusy && Date.now() - refreshedAt.current < REFRESH_MS)) return;
    refreshedAt.current = Date.now();
    void refresh(...DISK_READS);
  }, [doneCount, lastDone, isBusy, isEmpty, refresh]);

  if (isEmpty) return null;
  const total = tasks.reduce((sum, { size }) => sum + size + 1, 0);
  const sent = tasks.reduce(
    (sum, task) => sum + (task.size + 1) * (isUnfinished(task) ? task.fraction : 1),
    0,
  );

  return (
    <Box
      component="section"
      aria-label={t.uploads}
      sx={{ ...TRAY, zIndex: isBusy ? 'snackbar' : 2 }}
    >
      <Box sx={{ ...ROW, borderBottom: BORDER }}>
        <Typography role="status" sx={{ flex: 1, fontWeight: 600 }}>
          {isBusy ? t.running(doneCount, tasks.length) : t.finished(doneCount)}
          {failed > 0 && t.failed(failed)}
        </Typography>
        {isBusy ? (
          <Button size="small" onClick={() => queue.cancelAll()}>
            {t.cancelAll}
          </Button>
        ) : (
          <IconAction size="small" label={ui.close} onClick={() => queue.clear()}>
            <Close />
          </IconAction>
        )}
      </Box>
      {isBusy && (
        <LinearProgress aria-label={t.uploads} variant="determinate" value={(100 * sent) / total} />
      )}
      <Box
        component="ul"
        tabIndex={0}
        sx={{ m: 0, p: 0, maxHeight: 'min(240px, 25vh)', overflow: 'auto' }}
      >
        {FIRST_TO_LAST.flatMap(inState)
          .slice(0, ROWS_SHOWN)
          .map((task) => (
            <TaskRow key={task.key} task={task} queue={queue} />
          ))}
        {tasks.length > ROWS_SHOWN && (
          <Box component="li" sx={{ ...ROW, color: 'text.secondary' }}>
            {t.andMore(tasks.length - ROWS_SHOWN)}
          </Box>
        )}
      </Box>
    </Box>
  );
}
