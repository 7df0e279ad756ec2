import Box from '@mui/material/Box';
import useMediaQuery from '@mui/material/useMediaQuery';
import { lazy, Suspense, useState, type MouseEvent, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { shellMessages } from './messages';

const Drawer = lazy(() => import('@mui/material/Drawer'));

interface FrameProps {
  sidebar: ReactNode;
  topBar: (toggleMenu: () => void) => ReactNode;
  tabBar: ReactNode;
  children: ReactNode;
}

const skipLink = {
  position: 'fixed',
  top: 8,
  left: 8,
  zIndex: 'tooltip',
  p: 1,
  color: 'primary.main',
  bgcolor: 'background.paper',
  '&:not(:focus)': { top: -100 },
};

/** Lays the console out. Under 992 px the sidebar is a drawer, which closes when a link is taken. */
export function Frame({ sidebar, topBar, tabBar, children }: FrameProps): ReactNode {
  const t = useMessages(shellMessages);
  const isMobile = useMediaQuery((theme) => theme.breakpoints.down('md'));
  const [isFolded, setFolded] = useState(false);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const closeAfterLink = ({ target }: MouseEvent): void => {
    if ((target as Element).closest('a')) setDrawerOpen(false);
  };
  const skip = (event: MouseEvent): void => {
    event.preventDefault();
    document.getElementById('content')?.focus();
  };

  return (
    <Box sx={{ position: 'fixed', inset: 0, display: 'flex' }}>
      <Box component="a" href="#content" onClick={skip} sx={skipLink}>
        {t.skipToContent}
      </Box>
      {isMobile ? (
        <Suspense>
          <Drawer
            open={isDrawerOpen}
            onClose={() => setDrawerOpen(false)}
            onClick={closeAfterLink}
            slotProps={{ paper: { 'aria-label': t.menu } }}
          >
            {sidebar}
          </Drawer>
        </Suspense>
      ) : (
        <Box hidden={isFolded} sx={{ display: { xs: 'none', md: 'block' }, mr: -1 }}>
          {sidebar}
        </Box>
      )}
      <Box
        sx={{
          flex: 1,
          minWidth: 0,
          display: 'flex',
          flexDirection: 'column',
          m: { md: '0 8px 8px' },
        }}
      >
        {topBar(() => (isMobile ? setDrawerOpen(true) : setFolded(!isFolded)))}
        <Box
          sx={{
            flex: 1,
            display: 'flex',
            flexDirection: 'column',
            overflow: 'hidden',
            bgcolor: 'background.paper',
            border: { md: BORDER },
            borderTop: BORDER,
            borderRadius: { md: '8px' },
          }}
        >
          {tabBar}
          <Box
            component="main"
            id="content"
            tabIndex={-1}
            sx={{ position: 'relative', flex: 1, outline: 0 }}
          >
            {children}
          </Box>
        </Box>
      </Box>
    </Box>
  );
}
