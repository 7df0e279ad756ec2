import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useEditing, withActions } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { listStaff } from '@/lib/contract/staff';
import { organisationMessages } from '../messages';
import {
  CATALOGUE_CALLS,
  MEMBERS_PATHS,
  ORGANISATION_CALLS,
  type CatalogueField,
} from '../queries';
import type { CatalogueEntry } from './catalogue-dialog';

const CatalogueDialog = onDemand(async () => (await import('./catalogue-dialog')).CatalogueDialog);

const TITLES = { postId: 'posts', rankId: 'ranks', entityId: 'entities' } as const;

function CatalogueList({ field }: { field: CatalogueField }): ReactNode {
  const t = useMessages(organisationMessages);
  const calls = CATALOGUE_CALLS[field];
  const navigate = useNavigate();
  const mayListStaff = useMayCall()(listStaff);
  const list = useList(calls.page, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const editing = useEditing<CatalogueEntry>({
    remove: calls.remove,
    refresh: ORGANISATION_CALLS,
    nameOf: ({ name }) => name,
  });
  const codeLabel = field === 'entityId' ? t.creditCode : t.code;

  return (
    <>
      <ListPage
        title={t[TITLES[field]]}
        list={list}
        actions={editing.addButton}
        rowActions={withActions(editing, 60, ({ id }) =>
          mayListStaff
            ? [{ label: t.members, run: () => navigate(`${MEMBERS_PATHS[field]}/${id}`) }]
            : [],
        )}
        columns={[
          { key: 'name', label: t.name, width: 180, grow: 2 },
          { key: 'code', label: codeLabel, width: 170, grow: 1, muted: true },
          { key: 'members', label: t.activeMembers, width: 120 },
          { key: 'remark', label: t.remark, width: 140, grow: 2, muted: true },
          { key: 'sort', label: t.sort, width: 80, muted: true },
        ]}
      />
      {editing.dialog && (
        <CatalogueDialog {...editing.dialog} calls={calls} codeLabel={codeLabel} />
      )}
    </>
  );
}

export const PostList = (): ReactNode => <CatalogueList field="postId" />;
export const RankList = (): ReactNode => <CatalogueList field="rankId" />;
export const EntityList = (): ReactNode => <CatalogueList field="entityId" />;
