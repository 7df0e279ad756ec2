import { useState, type ReactNode } from 'react';
import { api } from '@/lib/client/api';
import { defineMessages } from '@/lib/client/i18n';
import { showMessage } from '@/lib/client/notices';
import type { Call } from '@/lib/contract/call';
import { useMayCall } from '../access';
import { AddButton } from '../add-button';
import { useConfirm } from '../confirm';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { useAction, useRefresh } from '../use-call';
import type { Identified, RowAction } from './types';

const messages = defineMessages({
  zh: {
    add: '新增',
    editTitle: (name: string) => `修改：${name}`,
    remove: '删除',
    removeTitle: (name: string) => `删除“${name}”？`,
    removed: '删除成功',
  },
  en: {
    add: 'Add',
    editTitle: (name) => `Edit: ${name}`,
    remove: 'Delete',
    removeTitle: (name) => `Delete “${name}”?`,
    removed: 'Deleted',
  },
});

/** What a list gives the dialog that edits its records. */
export interface EditorProps<Row> {
  /** Absent for a new record. */
  row?: Row;
  title: string;
  /** Waits for the write, refreshes the list, says so, and closes. */
  save: (writing: Promise<unknown>) => Promise<void>;
  onClose: () => void;
}

interface EditingOptions<Row> {
  /** Takes an `id`. Whoever may make this call may also add and edit. */
  remove: Call;
  /** What to fetch again after a change. */
  refresh: Call[];
  nameOf: (row: Row) => string;
  isRemovable?: (row: Row) => boolean;
  addLabel?: string;
  /** For records that are edited on a screen of their own. */
  onEdit?: (row: Row) => void;
}

export interface Editing<Row> {
  /** These two are absent for someone who may not edit. */
  addButton?: ReactNode;
  rowActions?: { width: number; of: (row: Row) => RowAction[] };
  /** Present while the dialog is open. */
  dialog?: EditorProps<Row>;
  open: (row?: Row) => void;
}

/** Adding, editing and deleting, for a list of plain records. */
export function useEditing<Row extends Identified>(options: EditingOptions<Row>): Editing<Row> {
  const { nameOf, isRemovable = () => true } = options;
  const t = useMessages(messages);
  const ui = useMessages(uiMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  const mayEdit = useMayCall()(options.remove);
  const [opened, setOpened] = useState<{ row?: Row }>();
  const addLabel = options.addLabel ?? t.add;
  const open = (row?: Row): void => setOpened({ row });
  const onClose = (): void => setOpened(undefined);

  const remove = useAction(async (row: Row) => {
    if (!(await confirm({ title: t.removeTitle(nameOf(row)), action: t.remove, danger: true })))
      return;
    await api(options.remove, { id: row.id });
    showMessage('success', t.removed);
    await refresh(...options.refresh);
  });
  const save = async (writing: Promise<unknown>): Promise<void> => {
    await writing.finally(() => refresh(...options.refresh));
    showMessage('success', ui.saved);
    onClose();
  };
  const actionsOf = (row: Row): RowAction[] => [
    { label: ui.edit, run: () => (options.onEdit ?? open)(row) },
    ...(isRemovable(row) ? [{ label: t.remove, run: () => remove.run(row), danger: true }] : []),
  ];

  if (!mayEdit) return { open };
  return {
    open,
    rowActions: { width: 130, of: actionsOf },
    dialog: opened && {
      ...opened,
      title: opened.row ? t.editTitle(nameOf(opened.row)) : addLabel,
      save,
      onClose,
    },
    addButton: <AddButton onClick={() => open()}>{addLabel}</AddButton>,
  };
}

/** A row's own actions, before those of editing. */
export function withActions<Row>(
  editing: Editing<Row>,
  width: number,
  of: (row: Row) => RowAction[],
): NonNullable<Editing<Row>['rowActions']> {
  const { rowActions } = editing;
  return {
    width: width + (rowActions?.width ?? 0),
    of: (row) => [...of(row), ...(rowActions?.of(row) ?? [])],
  };
}
