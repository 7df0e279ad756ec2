import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type DragEvent, type ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { tint } from '@/components/ui/theme';
import type { ReplyOf } from '@/lib/contract/call';
import { STAGE_NAMES, stagesAfter, type Stage } from '@/lib/contract/interview-words';
import type { getBoard } from '@/lib/contract/interviews';
import { interviewMessages } from '../messages';
import type { Card } from '../parts';
import { useSteps } from '../steps/use-steps';
import { BoardCard } from './board-card';

const COLUMNS = {
  flex: 1,
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'repeat(5, minmax(170px, 1fr))' },
  alignContent: { xs: 'start', sm: 'stretch' },
  gap: 1.25,
  overflowX: 'auto',
};
const COLUMN = { p: 1, borderRadius: 1.5, bgcolor: 'action.hover', outlineOffset: -1 };
const TAKES_IT = { outline: '1px dashed', outlineColor: 'primary.main' };
const CARDS = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 1,
  m: 0,
  p: 0,
  listStyle: 'none',
};

export function Board({ columns }: ReplyOf<typeof getBoard>): ReactNode {
  const [t, { locale }, { setQuery }] = [useMessages(interviewMessages), useLocale(), useRoute()];
  const steps = useSteps();
  const [dragged, setDragged] = useState<Card & { over?: Stage }>();
  // A card that moves is drawn anew in its column, and takes the focus there.
  const [sent, setSent] = useState<{ id: string; stage: Stage }>();

  const takes = (stage: Stage): boolean =>
    dragged !== undefined && stagesAfter(dragged.stage).includes(stage);
  const hover = (event: DragEvent, stage: Stage): void => {
    if (takes(stage)) event.preventDefault();
    if (dragged && dragged.over !== stage) setDragged({ ...dragged, over: stage });
  };
  const drop = (event: DragEvent, stage: Stage): void => {
    event.preventDefault();
    if (dragged && takes(stage)) steps.move(dragged, stage);
    setDragged(undefined);
  };

  return (
    <>
      <Box sx={COLUMNS}>
        {columns.map(({ stage, total, list }) => (
          <Box
            key={stage}
            component="section"
            aria-label={STAGE_NAMES[stage][locale]}
            onDragEnter={(event) => hover(event, stage)}
            onDragOver={(event) => hover(event, stage)}
            onDrop={(event) => drop(event, stage)}
            sx={[
              COLUMN,
              takes(stage) && TAKES_IT,
              takes(stage) && dragged?.over === stage && { bgcolor: tint('primary') },
            ]}
          >
            <Typography
              variant="h3"
              component="h2"
              sx={{ px: 0.5, py: 0.5, mb: list.length > 0 ? 0.5 : 0, fontSize: 13 }}
            >
              {STAGE_NAMES[stage][locale]}{' '}
              <Box component="span" sx={{ ml: 0.5, fontWeight: 400, color: 'text.secondary' }}>
                {total}
              </Box>
            </Typography>
            <Box component="ul" sx={CARDS}>
              {list.map((card) => (
                <BoardCard
                  key={card.id}
                  card={card}
                  onFocused={
                    sent?.id === card.id && sent.stage === stage
                      ? () => setSent(undefined)
                      : undefined
                  }
                  onDrag={(isHeld) => setDragged(isHeld ? card : undefined)}
                  onMove={(next) => {
                    setSent({ id: card.id, stage: next });
                    steps.move(card, next);
                  }}
                />
              ))}
            </Box>
            {total > list.length && (
              <Button
                fullWidth
                variant="text"
                sx={{ mt: 1 }}
                onClick={() => setQuery({ view: 'all', stage })}
              >
                {t.notShown(total)}
              </Button>
            )}
          </Box>
        ))}
      </Box>
      {steps.dialog}
    </>
  );
}
