import InitColorSchemeScript from '@mui/material/InitColorSchemeScript';
import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { Providers } from '@/components/ui/providers';
import { portalConfig } from '@/lib/bff/portal-config';
import { LANGUAGE_TAGS } from '@/lib/client/i18n';
import { BASE_PATH } from '@/lib/common/paths';
import { requestLocale } from './request-context';

export const metadata: Metadata = { icons: `${BASE_PATH}/icon.svg`, robots: { index: false } };

export default async function RootLayout(props: { children: ReactNode }): Promise<ReactNode> {
  const locale = await requestLocale();
  const nonce = (await headers()).get('x-nonce') ?? undefined;
  const { sso, ...portal } = portalConfig();
  return (
    // The script below sets `data-theme` before the first paint, and so before React looks.
    <html lang={LANGUAGE_TAGS[locale]} suppressHydrationWarning>
      <body>
        <InitColorSchemeScript attribute="data-theme" nonce={nonce} />
        <Providers locale={locale} portal={{ ...portal, hasSignOn: sso !== 'none' }}>
          {props.children}
        </Providers>
      </body>
    </html>
  );
}
