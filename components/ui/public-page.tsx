import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Logo, PRODUCT_NAME } from './logo';
import { LanguageSwitch, ThemeSwitch } from './preference-switches';
import { BORDER } from './theme';

interface PublicPageProps {
  title: string;
  lead?: string;
  /** For a document rather than a form. */
  isWide?: boolean;
  children: ReactNode;
}

/** A page outside the console: one card under the product's name. */
export function PublicPage({ title, lead, isWide, children }: PublicPageProps): ReactNode {
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', minHeight: '100dvh', px: 2 }}>
      <title>{`${title} - ${PRODUCT_NAME}`}</title>
      <Box component="header" sx={{ display: 'flex', justifyContent: 'flex-end', gap: 0.5, py: 1 }}>
        <LanguageSwitch />
        <ThemeSwitch />
      </Box>
      <Box
        component="main"
        sx={{
          width: '100%',
          maxWidth: isWide ? 880 : 400,
          mx: 'auto',
          mt: isWide ? 0 : '11vh',
          pb: 4,
        }}
      >
        <Box
          sx={{ display: 'flex', justifyContent: 'center', alignItems: 'center', gap: 1.25, mb: 3 }}
        >
          <Logo size={30} />
          <Typography sx={{ fontSize: 18, fontWeight: 600 }}>{PRODUCT_NAME}</Typography>
        </Box>
        <Box
          sx={{
            display: 'flex',
            flexDirection: 'column',
            gap: 2.5,
            p: { xs: 2.5, sm: 4 },
            bgcolor: 'background.paper',
            border: BORDER,
            borderRadius: 2,
            '& .MuiOutlinedInput-input': { py: '10px' },
          }}
        >
          <div>
            <Typography variant="h1" sx={{ overflowWrap: 'anywhere' }}>
              {title}
            </Typography>
            {lead && (
              <Typography color="textSecondary" sx={{ mt: 0.5, overflowWrap: 'anywhere' }}>
                {lead}
              </Typography>
            )}
          </div>
          {children}
        </Box>
      </Box>
    </Box>
  );
}
