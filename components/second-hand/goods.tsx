import Inventory2Outlined from '@mui/icons-material/Inventory2Outlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Page } from '@/components/ui/page';
import { useNavigate, useRoute } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { MAX_PAGE_SIZE } from '@/lib/contract/fields';
import { createItem, GOODS_PATH, listItems, ORDERS_PATH } from '@/lib/contract/second-hand';
import { ApplyForItem } from './apply-for-item';
import { ItemCard, type Item } from './item-card';
import { ItemDialog } from './item-dialog';
import { goodsMessages } from './messages';

const GRID = {
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(250px, 1fr))',
  gap: 2,
};
const AT_A_TIME = 40;

function Offers(): ReactNode {
  const [t, ui, navigate] = [useMessages(goodsMessages), useMessages(uiMessages), useNavigate()];
  const [limit, setLimit] = useState(AT_A_TIME);
  const [opened, setOpened] = useState<{ item?: Item }>();
  const query = useCall(listItems, { limit }, { keepPrevious: true });
  const card = (item: Item): ReactNode => {
    const obstacle = (!item.isListed && t.unlisted) || (item.left === 0 && t.gone);
    return (
      <ItemCard key={item.id} item={item}>
        <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, minHeight: 44, p: 1.5, pt: 0 }}>
          <Box sx={{ mr: 'auto' }}>
            {obstacle ? <Tag>{obstacle}</Tag> : <Tag tone="success">{t.left(item.left)}</Tag>}
          </Box>
          <CallGuard call={createItem}>
            <Button size="small" onClick={() => setOpened({ item })}>
              {ui.edit}
            </Button>
          </CallGuard>
          {!obstacle && (
            <Button
              size="small"
              variant="contained"
              color="primary"
              onClick={() => navigate(`${GOODS_PATH}?item=${item.id}`)}
            >
              {t.apply}
            </Button>
          )}
        </Box>
      </ItemCard>
    );
  };
  const actions = (
    <>
      <Button onClick={() => navigate(ORDERS_PATH)}>{t.toOrders}</Button>
      <CallGuard call={createItem}>
        <AddButton onClick={() => setOpened({})}>{t.add}</AddButton>
      </CallGuard>
    </>
  );
  return (
    <Page title={t.title} lead={t.lead} width={1120} actions={actions}>
      <Loaded query={query}>
        {({ list, total }) => (
          <>
            {total === 0 && <EmptyState icon={<Inventory2Outlined />} title={t.none} />}
            <Box sx={GRID}>{list.map(card)}</Box>
            {list.length < Math.min(total, MAX_PAGE_SIZE) && (
              <Button
                sx={{ mt: 2 }}
                onClick={() => setLimit(Math.min(limit + AT_A_TIME, MAX_PAGE_SIZE))}
              >
                {t.more}
              </Button>
            )}
          </>
        )}
      </Loaded>
      {opened && <ItemDialog {...opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}

export function Goods(): ReactNode {
  const { query } = useRoute();
  const [itemId, fromId] = [query.get('item') ?? undefined, query.get('from') ?? undefined];
  return (itemId ?? fromId) ? <ApplyForItem itemId={itemId} fromId={fromId} /> : <Offers />;
}
