import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { AppLink } from '@/components/ui/route';
import { useCall } from '@/components/ui/use-call';
import { listMyTasks, MY_TASKS_PATH, pathOfChecklist } from '@/lib/contract/checklists';
import { checklistMessages } from './messages';
import { Due, POLL_MS } from './parts';

export function TasksCard(): ReactNode {
  const t = useMessages(checklistMessages);
  const { list = [], total = 0 } =
    useCall(listMyTasks, { limit: 4 }, { withPage: true, pollMs: POLL_MS }).data ?? {};
  if (total === 0) return null;
  return (
    <Panel
      title={`${t.myTasks} (${total})`}
      actions={<AppLink to={MY_TASKS_PATH}>{t.seeAll}</AppLink>}
    >
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {list.map((task) => (
          <Box
            component="li"
            key={task.id}
            sx={{ display: 'flex', alignItems: 'baseline', gap: 1, py: 0.5 }}
          >
            <AppLink
              to={pathOfChecklist(task.checklistId)}
              color="textPrimary"
              noWrap
              sx={{ flex: 1 }}
            >
              {task.userName} · {task.title}
            </AppLink>
            <Typography variant="body2" color="textSecondary">
              <Due task={task} />
            </Typography>
          </Box>
        ))}
      </Box>
    </Panel>
  );
}
