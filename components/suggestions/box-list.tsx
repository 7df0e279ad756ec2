import LightbulbOutlined from '@mui/icons-material/LightbulbOutlined';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { RowActions } from '@/components/ui/list/cell';
import { useEditing } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { AppLink } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { BOX_PATH, deleteBox, listBoxes } from '@/lib/contract/suggestions';
import { FollowButton } from './follow-button';
import { suggestionMessages } from './messages';
import { BoxTerms, META, OPENS_BY_ITS_LINK, type SuggestionBox } from './parts';

const BoxDialog = onDemand(async () => (await import('./box-dialog')).BoxDialog);

const CARD = {
  ...OPENS_BY_ITS_LINK,
  display: 'grid',
  gap: 0.75,
  p: 2,
  border: BORDER,
  borderRadius: 1.5,
};

export function BoxList(): ReactNode {
  const t = useMessages(suggestionMessages);
  const boxes = useCall(listBoxes, {}, { withPage: true });
  const editing = useEditing<SuggestionBox>({
    remove: deleteBox,
    refresh: [listBoxes],
    nameOf: ({ name }) => name,
    addLabel: t.addBox,
  });
  const card = (box: SuggestionBox): ReactNode => (
    <Box component="li" key={box.id} sx={CARD}>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
        <Typography
          variant="h3"
          component="h2"
          translate="no"
          sx={{ mr: 'auto', overflowWrap: 'anywhere' }}
        >
          <AppLink
            to={`${BOX_PATH}/${box.id}${box.waitingCount ? '?view=handle' : ''}`}
            color="textPrimary"
            underline="none"
          >
            {box.name}
          </AppLink>
        </Typography>
        {editing.rowActions && <RowActions actions={editing.rowActions.of(box)} />}
      </Box>
      {box.description && (
        <Typography sx={{ overflowWrap: 'anywhere' }}>{box.description}</Typography>
      )}
      <BoxTerms box={box} />
      <Box sx={META}>
        {t.publicCount(box.publicCount)}
        {Boolean(box.waitingCount) && (
          <Tag tone="warning">{t.waitingCount(box.waitingCount ?? 0)}</Tag>
        )}
      </Box>
    </Box>
  );
  const actions = (
    <>
      <FollowButton />
      {editing.addButton}
    </>
  );
  return (
    <Page title={t.title} lead={t.lead} actions={actions} width={860}>
      <Loaded query={boxes}>
        {({ list }) =>
          list.length === 0 ? (
            <EmptyState icon={<LightbulbOutlined />} title={t.noBoxes} detail={t.noBoxesDetail} />
          ) : (
            <Box component="ul" sx={{ display: 'grid', gap: 1.5, m: 0, p: 0 }}>
              {list.map(card)}
            </Box>
          )
        }
      </Loaded>
      {editing.dialog && <BoxDialog {...editing.dialog} />}
    </Page>
  );
}
