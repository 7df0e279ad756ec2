'use client';

import { AppRouterCacheProvider } from '@mui/material-nextjs/v16-appRouter';
import CssBaseline from '@mui/material/CssBaseline';
import { ThemeProvider } from '@mui/material/styles';
import { QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { setServerKind } from '@/lib/client/availability';
import { createQueryClient } from '@/lib/client/queries';
import type { Locale } from '@/lib/common/locale';
import { ConfirmProvider } from './confirm';
import { LocaleProvider } from './locale';
import { NoticeHost } from './notice-host';
import { PortalContext, type Portal } from './portal';
import { theme } from './theme';

export function Providers(props: {
  locale: Locale;
  portal: Portal;
  children: ReactNode;
}): ReactNode {
  const [queryClient] = useState(() => {
    setServerKind(props.portal.existing);
    return createQueryClient();
  });
  return (
    <AppRouterCacheProvider>
      <ThemeProvider theme={theme} disableTransitionOnChange>
        <CssBaseline enableColorScheme />
        <QueryClientProvider client={queryClient}>
          <PortalContext value={props.portal}>
            <LocaleProvider initial={props.locale}>
              <ConfirmProvider>{props.children}</ConfirmProvider>
              <NoticeHost />
            </LocaleProvider>
          </PortalContext>
        </QueryClientProvider>
      </ThemeProvider>
    </AppRouterCacheProvider>
  );
}
