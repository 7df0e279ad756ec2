import Box from '@mui/material/Box';
import useMediaQuery from '@mui/material/useMediaQuery';
import { lazy, memo, type ReactNode } from 'react';
import { WhenLoaded } from '../on-demand';
import { CardRows, type CardRowsProps } from './card-rows';
import type { GridRows } from './grid-rows';
import { PlainRows } from './plain-rows';
import type { Identified } from './types';

const LazyGridRows = lazy(async () => ({
  default: (await import('./grid-rows')).GridRows,
})) as typeof GridRows;

/**
 * The grid is the heaviest script of a list, so rows never wait for it and a phone never loads it.
 * On the server neither width is known: both forms are sent, and CSS shows one.
 */
function RowsForWidth<Row extends Identified>(props: CardRowsProps<Row>): ReactNode {
  const isWide = useMediaQuery((theme) => theme.breakpoints.up('sm'));
  const isNarrow = useMediaQuery((theme) => theme.breakpoints.down('sm'));
  const plain = <PlainRows {...props} />;
  return (
    <>
      {!isWide && <CardRows {...props} />}
      {!isNarrow && (
        <Box sx={{ position: 'absolute', inset: '0 10px', display: { xs: 'none', sm: 'flex' } }}>
          {isWide ? (
            <WhenLoaded placeholder={plain}>
              <LazyGridRows {...props} />
            </WhenLoaded>
          ) : (
            plain
          )}
        </Box>
      )}
    </>
  );
}

type RestingProps<Row> = CardRowsProps<Row> & { isResting: boolean };

/** The rows of a hidden tab are left as they are, which spares the tab that is opening the time. */
export const Rows = memo(
  RowsForWidth<Identified>,
  (_, next) => (next as RestingProps<Identified>).isResting,
) as <Row extends Identified>(props: RestingProps<Row>) => ReactNode;
