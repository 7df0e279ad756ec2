import KeyOutlined from '@mui/icons-material/KeyOutlined';
import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import { useState, type ReactNode } from 'react';
import { readListState } from '@/components/ui/list/list-state';
import { Pager } from '@/components/ui/list/pager';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Picker } from '@/components/ui/picker';
import { PlainTable } from '@/components/ui/plain-table';
import { useRoute } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { listRightHolders, listRights } from '@/lib/contract/rights';
import { whyMessages } from './messages';
import { Question, WRAPPING } from './question';
import { Reasons } from './reasons';

function Holders({ menuId, keyword }: { menuId: string; keyword: string }): ReactNode {
  const t = useMessages(whyMessages);
  const ui = useMessages(uiMessages);
  const { query, setQuery } = useRoute();
  const { page, limit } = readListState(query, []);
  const manner = { quiet: true, keepPrevious: true, staleMs: 0 };
  const holders = useCall(listRightHolders, { menuId, keyword, page, limit }, manner);
  return (
    <Loaded query={holders}>
      {({ list, total }) =>
        total === 0 ? (
          <EmptyState icon={<PeopleOutlined />} title={keyword ? ui.noMatches : t.nobody} />
        ) : (
          <Box sx={WRAPPING}>
            <PlainTable
              label={t.byRight}
              rows={list}
              columns={[
                {
                  label: t.name,
                  render: ({ id, name }) => (
                    <Link
                      component="button"
                      color="inherit"
                      onClick={() => setQuery({ view: 'person', userId: id, page: undefined })}
                      sx={{ font: 'inherit' }}
                    >
                      {name}
                    </Link>
                  ),
                },
                { label: t.loginName, isMinor: true, render: ({ loginName }) => loginName },
                { label: t.department, isMinor: true, render: ({ deptName }) => deptName },
                { label: t.because, render: ({ roles }) => <Reasons roles={roles} /> },
              ]}
            />
            <Pager page={page} limit={limit} total={total} />
          </Box>
        )
      }
    </Loaded>
  );
}

export function RightHolders(): ReactNode {
  const t = useMessages(whyMessages);
  const { query, setQuery } = useRoute();
  const menuId = query.get('menuId') ?? '';
  const [search, setSearch] = useState('');
  const rights = useCall(listRights, {});
  const searchFor = (text: string): void => {
    setSearch(text);
    if (query.has('page')) setQuery({ page: undefined });
  };
  return (
    <>
      <Question searchLabel={t.searchPeople} search={search} onSearch={searchFor}>
        <Picker
          aria-label={t.right}
          placeholder={t.chooseRight}
          choices={rights.data?.list.map(({ id, label }) => ({ id, name: label })) ?? []}
          isLoading={rights.isLoading}
          value={menuId ? [menuId] : []}
          onChange={([id]) => setQuery({ menuId: id, page: undefined })}
        />
      </Question>
      {menuId ? (
        <Holders key={menuId} menuId={menuId} keyword={search.trim()} />
      ) : (
        <EmptyState icon={<KeyOutlined />} title={t.chooseRight} detail={t.chooseRightDetail} />
      )}
    </>
  );
}
