import ArrowUpward from '@mui/icons-material/ArrowUpward';
import Checkbox from '@mui/material/Checkbox';
import IconButton from '@mui/material/IconButton';
import OutlinedInput from '@mui/material/OutlinedInput';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { PlainTable, type TableColumn } from '@/components/ui/plain-table';
import { Select } from '@/components/ui/select';
import { useCall } from '@/components/ui/use-call';
import type { ReplyOf } from '@/lib/contract/call';
import type { getGenerator } from '@/lib/contract/codegen';
import { listDictTypes } from '@/lib/contract/dictionary-editing';
import { MAX_PAGE_SIZE } from '@/lib/contract/fields';
import { codegenMessages } from './messages';

export type Column = ReplyOf<typeof getGenerator>['columns'][number];

const IS_FIXED = {
  inList: () => false,
  inForm: ({ kind, isNeeded }: Column) => kind === 'time' || isNeeded,
  inQuery: ({ kind }: Column) => kind !== 'text',
  isRequired: ({ kind, inForm, isNeeded }: Column) => kind === 'boolean' || !inForm || isNeeded,
};

export function ColumnTable({
  value,
  onChange,
}: {
  value: Column[];
  onChange: (columns: Column[]) => void;
}): ReactNode {
  const t = useMessages(codegenMessages);
  const types =
    useCall(listDictTypes, { limit: MAX_PAGE_SIZE }, { enabled: useMayCall()(listDictTypes) }).data
      ?.list ?? [];
  const dictionaries = [
    { value: '', label: '—' },
    ...types.map(({ dictType, dictName }) => ({ value: dictType, label: dictName })),
  ];
  const rows = value.filter(({ kind }) => !['key', 'version', 'other'].includes(kind));
  const change = (row: Column, changes: Partial<Column>): void =>
    onChange(value.map((one) => (one === row ? { ...one, ...changes } : one)));
  const moveUp = (row: Column): void => {
    const above = rows[rows.indexOf(row) - 1] ?? row;
    onChange(value.map((one) => (one === row ? above : one === above ? row : one)));
  };

  const label = (name: 'labelZh' | 'labelEn'): TableColumn<Column> => ({
    label: t[name],
    render: (row) => (
      <OutlinedInput
        value={row[name]}
        error={!row[name].trim()}
        inputProps={{ 'aria-label': `${row.name} ${t[name]}`, maxLength: 60 }}
        onChange={(event) => change(row, { [name]: event.target.value })}
        sx={{ width: 140, my: 0.5 }}
      />
    ),
  });
  const tick = (name: keyof typeof IS_FIXED): TableColumn<Column> => ({
    label: t[name],
    render: (row) => (
      <Checkbox
        checked={row[name]}
        disabled={IS_FIXED[name](row)}
        slotProps={{ input: { 'aria-label': `${row.name} ${t[name]}` } }}
        onChange={(_event, checked) => change(row, { [name]: checked })}
      />
    ),
  });

  return (
    <PlainTable
      label={t.settings}
      rows={rows}
      columns={[
        {
          label: t.column,
          render: (row) => (
            <>
              {row.name}{' '}
              <Typography variant="caption" color="textSecondary">
                {row.sqlType.replace('character varying', 'varchar').split(' ')[0]}
              </Typography>
            </>
          ),
        },
        label('labelZh'),
        label('labelEn'),
        ...(['inList', 'inForm', 'isRequired', 'inQuery'] as const).map(tick),
        {
          label: t.dictType,
          render: (row) =>
            row.kind === 'text' && (
              <Select
                label={`${row.name} ${t.dictType}`}
                value={row.dictType}
                options={dictionaries}
                onChange={(dictType) => change(row, { dictType })}
                sx={{ width: 130 }}
              />
            ),
        },
        {
          label: t.order,
          render: (row) => (
            <IconButton
              size="small"
              aria-label={t.moveUp(row.name)}
              disabled={row === rows[0]}
              onClick={() => moveUp(row)}
            >
              <ArrowUpward fontSize="small" />
            </IconButton>
          ),
        },
      ]}
    />
  );
}
