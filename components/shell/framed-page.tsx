import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { shellMessages } from './messages';

/** All that a site needs, except to lead the portal's own window elsewhere. */
const SANDBOX = [
  'allow-scripts',
  'allow-same-origin',
  'allow-forms',
  'allow-modals',
  'allow-downloads',
  'allow-popups',
  'allow-popups-to-escape-sandbox',
].join(' ');

/** Another site in a tab. Its refusal to be framed can't be detected, so a way out always shows. */
export function FramedPage({ title, link }: { title: string; link: string }): ReactNode {
  const t = useMessages(shellMessages);
  return (
    <>
      <iframe title={title} src={link} sandbox={SANDBOX} style={{ flex: 1, border: 0 }} />
      <Box sx={{ px: 1.5, py: 0.5, borderTop: BORDER, textAlign: 'right' }}>
        <Link href={link} target="_blank" rel="noreferrer" variant="body2">
          {t.popOut}
        </Link>
      </Box>
    </>
  );
}
