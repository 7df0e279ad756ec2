import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useIsActive } from '@/components/ui/route';
import { FOCUS_RING, tint } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { fileHref } from '@/lib/client/download';
import { listSlides } from '@/lib/contract/slides';
import { slideMessages } from './messages';

const TURN_MS = 6000;

const DOT = {
  width: 24,
  height: 24,
  borderRadius: '50%',
  '&::before': {
    content: '""',
    width: 7,
    height: 7,
    borderRadius: '50%',
    bgcolor: tint('primary', 0.3),
  },
  '&[aria-pressed=true]::before': { bgcolor: 'primary.main' },
  '&:focus-visible': FOCUS_RING,
};

/** Today's slides in turn. It rests under the pointer, and for good once a slide is chosen. */
export function Slideshow(): ReactNode {
  const t = useMessages(slideMessages);
  const slides =
    useCall(listSlides, { status: '0', shown: '1' }, { quiet: true, withPage: true }).data?.list ??
    [];
  const region = useRef<HTMLElement>(null);
  const [{ turn, isChosen }, setPlace] = useState({ turn: 0, isChosen: false });
  const turns = useIsActive() && slides.length > 1 && !isChosen;
  useEffect(() => {
    if (!turns || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const timer = setInterval(() => {
      if (!region.current?.matches(':hover, :focus-within'))
        setPlace((place) => ({ ...place, turn: place.turn + 1 }));
    }, TURN_MS);
    return () => clearInterval(timer);
  }, [turns]);
  if (slides.length === 0) return null;

  const shown = turn % slides.length;
  // All lie in one cell, so that the tallest sets the height and nothing below moves.
  return (
    <Box
      ref={region}
      component="section"
      aria-label={t.title}
      sx={{
        gridColumn: '1 / -1',
        display: 'grid',
        overflow: 'hidden',
        borderRadius: 1.5,
        bgcolor: tint('primary', 0.07),
      }}
    >
      {slides.map(({ id, title, content, linkUrl, imageUrl }, at) => (
        <Box
          key={id}
          sx={{
            gridArea: '1 / 1',
            display: 'flex',
            flexDirection: { xs: 'column-reverse', sm: 'row' },
            visibility: at === shown ? 'visible' : 'hidden',
          }}
        >
          <Box
            sx={{
              flex: 1,
              px: 2.5,
              pt: 2,
              pb: slides.length > 1 ? 4 : 2,
              overflowWrap: 'anywhere',
            }}
          >
            <Typography variant="h2" translate="no">
              {title}
            </Typography>
            <Typography sx={{ mt: 0.5, whiteSpace: 'pre-line' }}>
              {content}{' '}
              {/^https?:\/\//i.test(linkUrl) && (
                <Link href={linkUrl} target="_blank" rel="noreferrer" underline="always">
                  {t.more}
                </Link>
              )}
            </Typography>
          </Box>
          {imageUrl && (
            <Box
              component="img"
              alt=""
              src={fileHref(imageUrl)}
              sx={{
                width: { xs: '100%', sm: '38%' },
                height: 150,
                minHeight: { sm: '100%' },
                objectFit: 'cover',
              }}
            />
          )}
        </Box>
      ))}
      {slides.length > 1 && (
        <Box translate="no" sx={{ gridArea: '1 / 1', placeSelf: 'end start', ml: 1.5, mb: 0.5 }}>
          {slides.map(({ id, title }, at) => (
            <ButtonBase
              key={id}
              aria-label={title}
              aria-pressed={at === shown}
              onClick={() => setPlace({ turn: at, isChosen: true })}
              sx={DOT}
            />
          ))}
        </Box>
      )}
    </Box>
  );
}
