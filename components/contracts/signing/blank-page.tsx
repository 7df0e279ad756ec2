'use client';

import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { CONTRACT_KIND_NAMES } from '@/lib/contract/contract-words';
import { signingMessages } from './messages';
import { SignatureForm } from './signature-form';
import { addressesOf, useSigning, type Source } from './use-signing';

const SCREEN = {
  display: 'flex',
  flexDirection: 'column',
  gap: 1,
  height: '100dvh',
  p: 1.5,
  '& form': { flex: 1, minHeight: 0, gap: 1 },
};

/** The pad alone, over the whole screen. Whoever has not yet opened the document is sent to it. */
export function BlankPage({ source }: { source: Source }): ReactNode {
  const [t, { locale }] = [useMessages(signingMessages), useLocale()];
  const { key, query } = useSigning(source);
  const { page } = addressesOf(source);
  const isElsewhere = key === '' || (query.data !== undefined && query.data.state !== 'signing');
  useEffect(() => {
    if (isElsewhere) window.location.replace(page);
  }, [isElsewhere, page]);
  return (
    <Box component="main" sx={SCREEN}>
      <title>{t.yourSignature}</title>
      <Loaded query={query}>
        {({ kind, number, userName, hash }) => (
          <>
            <Typography variant="h3" component="h1" translate="no">
              {`${userName} · ${CONTRACT_KIND_NAMES[kind][locale]} ${number}`}
            </Typography>
            <Typography
              variant="body2"
              color="textSecondary"
              sx={{ '@media (orientation: landscape)': { display: 'none' } }}
            >
              {t.turn}
            </Typography>
            <SignatureForm grant={{ key: key ?? '', hash }} onSigned={() => query.refetch()}>
              <Button href={page}>{t.back}</Button>
            </SignatureForm>
          </>
        )}
      </Loaded>
    </Box>
  );
}
