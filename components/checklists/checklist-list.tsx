import TaskAlt from '@mui/icons-material/TaskAlt';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useLinkTo, useNavigate } from '@/components/ui/route';
import {
  CHECKLIST_KINDS,
  CHECKLIST_NAMES,
  listChecklists,
  listSteps,
  MY_TASKS_PATH,
  pathOfChecklist,
} from '@/lib/contract/checklists';
import { checklistMessages } from './messages';
import { KindTag, POLL_MS, Progress, useStateTabs } from './parts';

export function ChecklistList(): ReactNode {
  const [t, { locale }] = [useMessages(checklistMessages), useLocale()];
  const [navigate, linkTo] = [useNavigate(), useLinkTo()];
  const [state, tabs] = useStateTabs();
  const kinds = CHECKLIST_KINDS.map((value) => ({ value, label: CHECKLIST_NAMES[value][locale] }));
  const list = useList(listChecklists, {
    pollMs: POLL_MS,
    request: ({ page, limit }) => ({ state, page, limit }),
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      { kind: 'select', name: 'kind', label: t.kind, options: kinds },
    ],
  });
  const actions = (
    <>
      <Button {...linkTo(MY_TASKS_PATH)}>{t.myTasks}</Button>
      <CallGuard call={listSteps}>
        <Button {...linkTo('/organization/checklistSteps')}>{t.templates}</Button>
      </CallGuard>
    </>
  );
  return (
    <ListPage
      title={t.checklists}
      list={list}
      banner={tabs}
      actions={actions}
      empty={{ icon: <TaskAlt />, title: t.noLists, detail: t.noListsDetail }}
      onOpen={({ id }) => navigate(pathOfChecklist(id))}
      columns={[
        { key: 'userName', label: t.person, width: 120 },
        { key: 'kind', label: t.kind, width: 100, render: (row) => <KindTag kind={row.kind} /> },
        { key: 'deptName', label: t.department, width: 140, grow: 1, muted: true },
        { key: 'day', label: t.day, width: 140 },
        { key: 'done', label: t.progress, width: 230, render: (row) => <Progress {...row} /> },
      ]}
    />
  );
}
