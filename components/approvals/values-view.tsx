import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { PlainTable } from '@/components/ui/plain-table';
import { FileList } from '@/components/ui/upload/file-list';
import type { AttachedFile } from '@/components/ui/upload/use-uploads';
import { decimalOf, readDecimal, withThousands } from '@/lib/common/decimals';
import type { FormColumn, FormField } from '@/lib/contract/approval-design';
import { isSummed } from '@/lib/contract/approval-rules';
import type { Detail } from './event-words';
import { approvalMessages } from './messages';
import { useLabel } from './parts';

export type Row = Record<string, string>;

export function shownAs(type: string, text = ''): string {
  return text && type === 'money' ? `¥${withThousands(text)}` : text;
}

/** What cannot be read yet counts as nothing. */
export function totalOf(rows: Row[], { key, type }: FormColumn): string {
  const sum = rows.reduce((total, row) => total + (readDecimal(row[key] ?? '') ?? 0n), 0n);
  return decimalOf(sum, type === 'money' ? 2 : 0);
}

function Table({ field, rows }: { field: FormField; rows: Row[] }): ReactNode {
  const t = useMessages(approvalMessages);
  const label = useLabel();
  const totals = field.columns.map((column, at) => [
    column.key,
    isSummed(column) ? totalOf(rows, column) : at === 0 ? t.total : '',
  ]);
  return (
    <PlainTable<Row>
      label={label(field)}
      rows={
        rows.length > 1 && field.columns.some(isSummed)
          ? [...rows, Object.fromEntries(totals) as Row]
          : rows
      }
      columns={field.columns.map((column) => ({
        label: label(column),
        isNumber: isSummed(column),
        render: (row) => shownAs(column.type, row[column.key]),
      }))}
    />
  );
}

export function ValuesView({ detail }: { detail: Detail }): ReactNode {
  const t = useMessages(approvalMessages);
  const label = useLabel();
  const show = (field: FormField): ReactNode => {
    const value = detail.translated[field.key] ?? detail.values[field.key];
    if (Array.isArray(value)) {
      if (value.length === 0) return null;
      return field.type === 'file' ? (
        <FileList label={label(field)} files={value as AttachedFile[]} />
      ) : (
        <Table field={field} rows={value as Row[]} />
      );
    }
    if (field.type === 'person') return detail.people.find(({ id }) => id === value)?.name;
    return (
      typeof value === 'string' && (
        <span style={{ whiteSpace: 'pre-wrap' }}>{shownAs(field.type, value)}</span>
      )
    );
  };
  return (
    <Facts
      items={[
        [t.number, detail.number],
        [t.applicant, detail.applicantName],
        [t.department, detail.deptName],
        ...(detail.form as FormField[]).map((field): [string, ReactNode] => [
          label(field),
          show(field),
        ]),
      ]}
    />
  );
}
