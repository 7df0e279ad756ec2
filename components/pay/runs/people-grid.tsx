import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column, RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import type { PageHeaderProps } from '@/components/ui/page';
import { Tag } from '@/components/ui/tag';
import { withThousands } from '@/lib/common/decimals';
import { importEntries, listRunPeople } from '@/lib/contract/pay-runs';
import { TOTAL_NAMES, type RunKind } from '@/lib/contract/pay-words';
import { ImportButton } from '../import-button';
import { useSlip } from '../slips/use-slip';
import { totalColumn } from '../total-column';
import { EntryCell } from './entry-cell';
import { runMessages } from './messages';
import { changeOf, useRefreshRuns, type Run, type RunPerson } from './parts';

const EntryDialog = onDemand(async () => (await import('./dialogs')).EntryDialog);

/** The fields that have a column until others are turned on. */
const USUAL: Record<RunKind, string[]> = {
  regular: ['overtimeWorkday', 'overtimeRestDay', 'bonus', 'correction'],
  extra: ['bonus', 'bonusApart', 'correction'],
};

export function PeopleGrid({
  run,
  banner,
  ...header
}: PageHeaderProps & { run: Run; banner: ReactNode }): ReactNode {
  const [t, { locale }] = [useMessages(runMessages), useLocale()];
  const [slip, refresh] = [useSlip(), useRefreshRuns()];
  const [entering, setEntering] = useState<RunPerson>();
  const list = useList(listRunPeople, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
    request: ({ page, limit }) => ({ id: run.id, page, limit }),
  });
  const rows = list.result.data?.list ?? [];
  const [isEditable, isOutdated] = [run.actions.includes('edit'), run.state === 'draft'];
  const total = totalColumn<RunPerson>(locale, (row) => row.slip);
  const quiet = { muted: isOutdated };
  const nameOf = (row: RunPerson): ReactNode => (
    <>
      {row.name} {row.isLeftOut && <Tag>{t.isLeftOut}</Tag>}
    </>
  );
  const isUsed = (key: string): boolean => rows.some(({ values }) => values[key]);

  const fields = run.fields.map((field): Column<RunPerson> => ({
    key: `entry-${field.key}`,
    label: field.label,
    width: Math.max(105, 28 + field.label.length * (locale === 'zh' ? 13 : 7)),
    isNumber: true,
    optional: !isUsed(field.key) && !(isEditable && USUAL[run.kind].includes(field.itemKey)),
    render: (row) =>
      isEditable ? (
        <EntryCell run={run} person={row} field={field} />
      ) : (
        withThousands(row.values[field.key] ?? '')
      ),
  }));
  const actionsOf = (row: RunPerson): RowAction[] => [
    { label: t.enter, run: () => setEntering(row) },
    ...(row.slip ? [{ label: t.slip, run: () => slip.open(row.slip?.id ?? '') }] : []),
  ];
  const card = (row: RunPerson): ReactNode => (
    <>
      <Box sx={{ fontWeight: 600, mb: 0.5 }}>{nameOf(row)}</Box>
      <Facts
        items={[
          [t.department, row.deptName],
          ...run.fields.map(({ key, label }): [string, string] => [
            label,
            withThousands(row.values[key] ?? ''),
          ]),
          [TOTAL_NAMES.net[locale], withThousands(row.slip?.net ?? '')],
        ]}
      />
    </>
  );
  const options = { request: { id: run.id }, controls: null };
  const entries = {
    title: t.importTitle,
    lead: t.importLead,
    call: importEntries,
    template: 'payEntries',
    options,
  };

  return (
    <>
      <ListPage
        {...header}
        list={list}
        card={card}
        banner={banner}
        summary={
          isOutdated && rows.some((row) => row.slip) ? (
            <Tag tone="warning">{t.outdated}</Tag>
          ) : (
            header.summary
          )
        }
        actions={
          <>
            {isEditable && <ImportButton imports={[entries]} onImported={refresh} />}
            {header.actions}
          </>
        }
        onOpen={isEditable ? undefined : (row) => row.slip && slip.open(row.slip.id)}
        rowActions={isEditable ? { width: 125, of: actionsOf } : undefined}
        columns={[
          { key: 'name', label: t.name, width: 120, render: nameOf },
          { key: 'deptName', label: t.department, width: 110, grow: 1, muted: true },
          ...fields,
          total('gross', { ...quiet, width: 110 }),
          total('contributions', { ...quiet, optional: isEditable }),
          total('tax', { ...quiet, optional: isEditable }),
          total('net', { ...quiet, width: 110 }),
          {
            key: 'change',
            label: t.netChange,
            width: 115,
            isNumber: true,
            muted: true,
            render: (row) => row.slip && changeOf(row.slip.net, row.slip.lastNet),
          },
        ]}
      />
      {slip.sheet}
      {entering && (
        <EntryDialog run={run} person={entering} onClose={() => setEntering(undefined)} />
      )}
    </>
  );
}
