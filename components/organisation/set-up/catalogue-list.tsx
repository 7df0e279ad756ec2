import Add from '@mui/icons-material/Add';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { ListPage } from '@/components/ui/list/list-page';
import type { RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { listStaff } from '@/lib/contract/staff';
import { organisationMessages } from '../messages';
import { CATALOGUE_CALLS, MEMBERS_PATHS, type CatalogueField } from '../queries';
import type { CatalogueEntry } from './catalogue-dialog';
import { useRemove } from './use-remove';

const CatalogueDialog = onDemand(async () => (await import('./catalogue-dialog')).CatalogueDialog);

const TITLES = { postId: 'posts', rankId: 'ranks', entityId: 'entities' } as const;

function CatalogueList({ field }: { field: CatalogueField }): ReactNode {
  const t = useMessages(organisationMessages);
  const ui = useMessages(uiMessages);
  const calls = CATALOGUE_CALLS[field];
  const navigate = useNavigate();
  const mayCall = useMayCall();
  const remove = useRemove(calls.remove);
  const [editing, setEditing] = useState<{ entry?: CatalogueEntry }>();
  const list = useList(calls.page, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const codeLabel = field === 'entityId' ? t.creditCode : t.code;

  const actionsOf = (entry: CatalogueEntry): RowAction[] => [
    ...(mayCall(listStaff)
      ? [{ label: t.members, run: () => navigate(`${MEMBERS_PATHS[field]}/${entry.id}`) }]
      : []),
    ...(mayCall(calls.update)
      ? [
          { label: ui.edit, run: () => setEditing({ entry }) },
          { label: t.remove, run: () => remove(entry), danger: true },
        ]
      : []),
  ];

  return (
    <>
      <ListPage
        title={t[TITLES[field]]}
        list={list}
        columns={[
          { key: 'name', label: t.name, width: 180, grow: 2 },
          { key: 'code', label: codeLabel, width: 170, grow: 1, muted: true },
          { key: 'members', label: t.activeMembers, width: 120 },
          { key: 'remark', label: t.remark, width: 140, grow: 2, muted: true },
          { key: 'sort', label: t.sort, width: 80, muted: true },
        ]}
        rowActions={{ width: 190, of: actionsOf }}
        actions={
          mayCall(calls.create) && (
            <Button
              variant="contained"
              color="primary"
              startIcon={<Add />}
              onClick={() => setEditing({})}
            >
              {t.add}
            </Button>
          )
        }
      />
      {editing && (
        <CatalogueDialog
          {...editing}
          calls={calls}
          codeLabel={codeLabel}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}

export const PostList = (): ReactNode => <CatalogueList field="postId" />;
export const RankList = (): ReactNode => <CatalogueList field="rankId" />;
export const EntityList = (): ReactNode => <CatalogueList field="entityId" />;
