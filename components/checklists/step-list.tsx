import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import type { Read } from '@/lib/contract/call';
import { deleteStep, DUTY_NAMES, listSteps, type checklistStep } from '@/lib/contract/checklists';
import { checklistMessages } from './messages';
import { KindTag } from './parts';

const StepDialog = onDemand(async () => (await import('./step-dialog')).StepDialog);

type Step = Read<typeof checklistStep>;

export function StepList(): ReactNode {
  const [t, { locale }] = [useMessages(checklistMessages), useLocale()];
  const list = useList(listSteps, { defaultLimit: 50 });
  const titleOf = ({ title, titleEn }: Step): string => (locale === 'en' && titleEn) || title;
  const editing = useEditing<Step>({ remove: deleteStep, refresh: [listSteps], nameOf: titleOf });
  return (
    <>
      <ListPage
        title={t.templates}
        summary={t.templatesLead}
        list={list}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        onOpen={editing.open}
        columns={[
          { key: 'title', label: t.task, width: 220, grow: 1, render: titleOf },
          {
            key: 'kind',
            label: t.kind,
            width: 100,
            render: (step) => <KindTag kind={step.kind} />,
          },
          {
            key: 'duty',
            label: t.owner,
            width: 130,
            render: ({ duty }) => DUTY_NAMES[duty][locale],
          },
          {
            key: 'offsetDays',
            label: t.due,
            width: 140,
            render: (step) => t.when(Number(step.offsetDays)),
          },
          {
            key: 'isForInterns',
            label: t.forInterns,
            width: 130,
            render: (step) => (step.isForInterns ? t.yes : t.no),
          },
        ]}
      />
      {editing.dialog && <StepDialog {...editing.dialog} />}
    </>
  );
}
