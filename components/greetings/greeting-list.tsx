import CardGiftcard from '@mui/icons-material/CardGiftcard';
import EditOutlined from '@mui/icons-material/EditOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { CallGuard, useMayCall, useUser } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useConfirm } from '@/components/ui/confirm';
import { Facts } from '@/components/ui/facts';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column, RowAction } from '@/components/ui/list/types';
import { useList, type List } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { Time } from '@/components/ui/time';
import { useAction } from '@/components/ui/use-call';
import { ViewTabs } from '@/components/ui/view-tabs';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { GreetingType, MessageType } from '@/lib/common/greeting-words';
import { isFirstUser } from '@/lib/common/permissions';
import {
  createGreeting,
  deleteGreeting,
  listGreetings,
  updateGreeting,
} from '@/lib/contract/greetings';
import type { Greeting } from './editor/values';
import { excerptOf, plainText } from './excerpt';
import { greetingMessages } from './messages';
import { useGreetingsChanged } from './use-changed';
import { useWords } from './use-words';

const GreetingDialog = onDemand(
  async () => (await import('./editor/greeting-dialog')).GreetingDialog,
);

const PAGE_SIZE = 10;

function useExcerpt(): (row: Greeting) => string {
  const { shown } = useWords();
  return ({ msgType, content }) =>
    excerptOf(shown(msgType === MessageType.link ? plainText(content) : content));
}

function Groups({ groupNames }: Greeting): ReactNode {
  const t = useMessages(greetingMessages);
  return groupNames?.length === 0 ? <Tag tone="warning">{t.notSent}</Tag> : groupNames?.join('、');
}

function useColumns({ state, result }: List<Greeting>): Column<Greeting>[] {
  const t = useMessages(greetingMessages);
  const { typeName, titleOf } = useWords();
  const indexOf = ({ id }: Greeting): number =>
    (state.page - 1) * state.limit + (result.data?.list.findIndex((row) => row.id === id) ?? 0) + 1;
  return [
    { key: 'index', label: t.index, width: 60, muted: true, render: indexOf },
    { key: 'type', label: t.type, width: 130, render: (row) => typeName(row.type) },
    {
      key: 'title',
      label: t.title,
      width: 170,
      grow: 1,
      render: (row) => (
        <>
          {titleOf(row)} {row.msgType === MessageType.link && <Tag tone="primary">{t.link}</Tag>}
        </>
      ),
    },
    { key: 'content', label: t.content, width: 135, grow: 3, muted: true, render: useExcerpt() },
    {
      key: 'groupNames',
      label: t.groups,
      width: 105,
      grow: 1.3,
      muted: true,
      bundledOnly: true,
      render: (row) => <Groups {...row} />,
    },
    { key: 'excuteTime', label: t.sendTime, width: 90 },
    {
      key: 'createDate',
      label: t.created,
      width: 110,
      muted: true,
      sortable: true,
      render: (row) => <Time value={row.createDate} />,
    },
  ];
}

function GreetingCard({ row }: { row: Greeting }): ReactNode {
  const t = useMessages(greetingMessages);
  return (
    <>
      <Box sx={{ fontWeight: 600, mb: 0.5 }}>{useWords().titleOf(row)}</Box>
      <Facts
        items={[
          [t.content, useExcerpt()(row)],
          [t.groups, row.groupNames && <Groups {...row} />],
          [t.sendTime, row.excuteTime],
          [t.created, <Time value={row.createDate} />],
        ]}
      />
    </>
  );
}

export function GreetingList(): ReactNode {
  const t = useMessages(greetingMessages);
  const { types, titleOf } = useWords();
  const user = useUser();
  const mayEdit = useMayCall()(updateGreeting);
  const confirm = useConfirm();
  const changed = useGreetingsChanged();
  const { query, setQuery } = useRoute();
  const [opened, setOpened] = useState<{ id?: string }>();
  const type = Number(
    types.find(({ value }) => value === query.get('type'))?.value ?? GreetingType.festival,
  );
  const list = useList(listGreetings, {
    defaultLimit: PAGE_SIZE,
    defaultSort: { key: 'createDate', order: 'desc' },
    request: ({ page, limit, sort }) => ({
      page,
      limit,
      type,
      sort: 'create_date' as const,
      order: sort?.order,
    }),
  });

  const showType = (next: number): void => {
    if (next !== type) setQuery({ type: String(next), page: undefined });
  };
  const isChangeable = (row: Greeting): boolean => !isFirstUser(row.userId) || isFirstUser(user.id);
  const remove = useAction(async (row: Greeting) => {
    if (
      !(await confirm({
        title: t.removeTitle,
        detail: titleOf(row),
        action: t.remove,
        danger: true,
      }))
    )
      return;
    await api(deleteGreeting, { id: row.id });
    showMessage('success', t.removed);
    await changed();
  });
  const actionsOf = (row: Greeting): RowAction[] =>
    isChangeable(row)
      ? [
          { label: t.edit, run: () => setOpened({ id: row.id }) },
          { label: t.remove, run: () => remove.run(row), danger: true },
        ]
      : [];
  const editButton = ([row, ...others]: Greeting[]): ReactNode => (
    <Button
      startIcon={<EditOutlined />}
      disabled={!row || others.length > 0 || !isChangeable(row)}
      onClick={() => setOpened({ id: row?.id })}
    >
      {t.edit}
    </Button>
  );

  return (
    <>
      <ListPage
        title={t.greetings}
        list={list}
        columns={useColumns(list)}
        card={(row) => <GreetingCard row={row} />}
        empty={{ icon: <CardGiftcard />, title: t.empty, detail: t.emptyDetail }}
        rowActions={mayEdit ? { width: 130, of: actionsOf } : undefined}
        toolbarActions={mayEdit ? editButton : undefined}
        actions={
          <CallGuard call={createGreeting}>
            <AddButton onClick={() => setOpened({})}>{t.add}</AddButton>
          </CallGuard>
        }
        banner={
          <Box sx={{ mt: -1, mb: -2.5 }}>
            <ViewTabs
              value={String(type)}
              views={types}
              onChange={(next) => showType(Number(next))}
            />
          </Box>
        }
      />
      {opened && (
        <GreetingDialog
          id={opened.id}
          type={type}
          onSaved={showType}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}
