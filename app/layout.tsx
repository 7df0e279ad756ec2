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

/**
 * React holds back each streamed part until 300 ms after the last paint, whose time it keeps in `$RT`.
 * Without that time, it shows a screen as soon as its HTML has come.
 */
const SHOW_AT_ONCE = "Object.defineProperty(window,'$RT',{get(){},set(){}})";

export default async function RootLayout(props: { children: ReactNode }): Promise<ReactNode> {
  const locale = await requestLocale();
  const nonce = (await headers()).get('x-nonce') ?? undefined;
  const { sso, ...portal } = portalConfig();
  return (
    // The script below sets `data-theme` before the first paint, and so before React looks.
    <html lang={LANGUAGE_TAGS[locale]} suppressHydrationWarning>
      <body>
        <InitColorSchemeScript attribute="data-theme" nonce={nonce} />
        <script nonce={nonce} dangerouslySetInnerHTML={{ __html: SHOW_AT_ONCE }} />
        <Providers locale={locale} portal={{ ...portal, hasSignOn: sso !== 'none' }}>
          {props.children}
        </Providers>
      </body>
    </html>
  );
}
