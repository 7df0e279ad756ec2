import LightbulbOutlined from '@mui/icons-material/LightbulbOutlined';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { FilterBar } from '@/components/ui/list/filter-bar';
import { NoRows } from '@/components/ui/list/no-rows';
import { Pager } from '@/components/ui/list/pager';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { AppLink, useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { BORDER, linesAtMost } from '@/components/ui/theme';
import { listSuggestions, STATUSES } from '@/lib/contract/suggestions';
import { suggestionMessages } from './messages';
import { Byline, OPENS_BY_ITS_LINK, VoteButton, type Suggestion } from './parts';

export type View = 'public' | 'mine' | 'handle';

const ITEM = {
  ...OPENS_BY_ITS_LINK,
  display: 'flex',
  gap: 1.5,
  px: 1,
  py: 1.5,
  '& + li': { borderTop: BORDER },
};

function Item({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const { path, query } = useRoute();
  const opened = new URLSearchParams({ ...Object.fromEntries(query), id: suggestion.id });
  return (
    <Box component="li" sx={ITEM}>
      <Box sx={{ flex: 1, display: 'grid', gap: 0.5, minWidth: 0 }}>
        <Typography variant="h3" component="h2" translate="no" sx={{ overflowWrap: 'anywhere' }}>
          <AppLink to={`${path}?${opened}`} color="textPrimary" underline="none">
            {suggestion.title}
          </AppLink>
        </Typography>
        <Typography color="textSecondary" sx={linesAtMost(2)}>
          {suggestion.content.slice(0, 300)}
        </Typography>
        <Byline suggestion={suggestion} />
      </Box>
      {suggestion.visibility === 'public' && <VoteButton suggestion={suggestion} />}
    </Box>
  );
}

export function SuggestionFeed({ boxId, view }: { boxId: string; view: View }): ReactNode {
  const t = useMessages(suggestionMessages);
  const list = useList(listSuggestions, {
    request: ({ page, limit }) => ({ boxId, view, page, limit }),
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'status',
        label: t.status,
        options: STATUSES.map((value) => ({ value, label: t[value] })),
      },
      {
        kind: 'select',
        name: 'by',
        label: t.order,
        anyLabel: view === 'handle' ? t.mostPressing : t.newest,
        options: [{ value: 'votes', label: t.mostVotes }],
      },
    ],
  });
  const empty = {
    public: { title: t.nonePublic },
    mine: { title: t.noneMine, detail: t.noneMineDetail },
    handle: { title: t.noneToHandle },
  }[view];
  return (
    <>
      <FilterBar filters={list.filters}>{null}</FilterBar>
      <Loaded query={list.result}>
        {({ list: rows, total }) =>
          rows.length === 0 ? (
            <NoRows list={list} empty={{ icon: <LightbulbOutlined />, ...empty }} />
          ) : (
            <>
              <Box component="ul" sx={{ m: 0, mt: 1, p: 0 }}>
                {rows.map((row) => (
                  <Item key={row.id} suggestion={row} />
                ))}
              </Box>
              <Pager page={list.state.page} limit={list.state.limit} total={total} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
