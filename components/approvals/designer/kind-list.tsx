import type { ReactNode } from 'react';
import { useEditing, withActions } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { OnOffTag } from '@/components/ui/on-off';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { Time } from '@/components/ui/time';
import { deleteKind, listKinds, listOpenKinds } from '@/lib/contract/approval-design';
import type { KindRow } from './kind-dialog';
import { designerMessages } from './messages';

const KindDialog = onDemand(async () => (await import('./kind-dialog')).KindDialog);

export function KindList(): ReactNode {
  const t = useMessages(designerMessages);
  const { locale } = useLocale();
  const navigate = useNavigate();
  const list = useList(listKinds);
  const nameOf = ({ name, nameEn }: KindRow): string => (locale === 'en' && nameEn) || name;
  const editing = useEditing<KindRow>({
    remove: deleteKind,
    refresh: [listKinds, listOpenKinds],
    nameOf,
    isRemovable: ({ isFixed }) => !isFixed,
    addLabel: t.addKind,
  });
  const design = ({ id }: KindRow): void => navigate(`/approve/kinds/${id}`);
  const versionOf = ({ published, hasChanges }: KindRow): ReactNode => (
    <>
      {published > 0 && `v${published} `}
      {hasChanges && <Tag tone="warning">{published > 0 ? t.hasChanges : t.draft}</Tag>}
    </>
  );
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        actions={editing.addButton}
        onOpen={design}
        rowActions={withActions(editing, 70, (row) => [
          { label: t.design, run: () => design(row) },
        ])}
        columns={[
          { key: 'name', label: t.name, width: 160, grow: 1, render: nameOf },
          { key: 'published', label: t.version, width: 200, render: versionOf },
          {
            key: 'publishedAt',
            label: t.publishedAt,
            width: 120,
            muted: true,
            render: (row) => <Time value={row.publishedAt ?? null} />,
          },
          {
            key: 'admin',
            label: t.admin,
            width: 150,
            muted: true,
            render: (row) => row.admin?.name,
          },
          { key: 'status', label: t.state, width: 90, render: (row) => <OnOffTag {...row} /> },
        ]}
      />
      {editing.dialog && <KindDialog {...editing.dialog} />}
    </>
  );
}
