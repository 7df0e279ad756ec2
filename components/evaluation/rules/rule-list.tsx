import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import type { Read } from '@/lib/contract/call';
import {
  deleteRule,
  listPlanRules,
  listRules,
  type evaluationRule,
} from '@/lib/contract/evaluation-plans';
import { ruleMessages } from './messages';

const RuleDialog = onDemand(async () => (await import('./rule-dialog')).RuleDialog);

export function RuleList(): ReactNode {
  const t = useMessages(ruleMessages);
  const list = useList(listRules);
  const editing = useEditing<Read<typeof evaluationRule>>({
    remove: deleteRule,
    refresh: [listRules, listPlanRules],
    nameOf: ({ name }) => name,
    addLabel: t.add,
  });
  return (
    <>
      <ListPage
        title={t.title}
        summary={t.lead}
        list={list}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        onOpen={editing.rowActions && editing.open}
        columns={[
          { key: 'name', label: t.name, width: 160 },
          {
            key: 'criteria',
            label: t.criteria,
            width: 260,
            grow: 1,
            render: (rule) =>
              rule.criteria.map(({ name, weight }) => `${name} ${weight}%`).join(' · '),
          },
          {
            key: 'bands',
            label: t.bands,
            width: 260,
            grow: 1,
            render: (rule) => rule.bands.map(({ grade, from }) => `${grade} ≥ ${from}`).join(' · '),
          },
        ]}
      />
      {editing.dialog && <RuleDialog {...editing.dialog} />}
    </>
  );
}
