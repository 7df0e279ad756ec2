'use client';

import { useQueryClient } from '@tanstack/react-query';
import { createContext, use, useMemo, useState, type ReactNode } from 'react';
import { storeLocale, type Messages } from '@/lib/client/i18n';
import type { Locale } from '@/lib/common/locale';

interface LocaleChoice {
  locale: Locale;
  setLocale: (locale: Locale) => void;
}

const LocaleContext = createContext<LocaleChoice>({ locale: 'zh', setLocale: storeLocale });

export function LocaleProvider(props: { initial: Locale; children: ReactNode }): ReactNode {
  const queryClient = useQueryClient();
  const [locale, setShown] = useState(props.initial);
  const choice = useMemo(
    (): LocaleChoice => ({
      locale,
      setLocale(next) {
        storeLocale(next);
        setShown(next);
        // Menu titles and dictionary labels come from the server in the language asked for.
        void queryClient.invalidateQueries();
      },
    }),
    [locale, queryClient],
  );
  return <LocaleContext value={choice}>{props.children}</LocaleContext>;
}

export function useLocale(): LocaleChoice {
  return use(LocaleContext);
}

export function useMessages<Table>(messages: Messages<Table>): Table {
  return messages[useLocale().locale];
}
