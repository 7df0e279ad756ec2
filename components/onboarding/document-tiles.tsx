import Close from '@mui/icons-material/Close';
import PictureAsPdfOutlined from '@mui/icons-material/PictureAsPdfOutlined';
import Box from '@mui/material/Box';
import IconButton from '@mui/material/IconButton';
import Link from '@mui/material/Link';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { BORDER } from '@/components/ui/theme';
import type { Read } from '@/lib/contract/call';
import type { entryDocument } from '@/lib/contract/entry';
import { DOCUMENT_NAMES } from '@/lib/contract/entry-form';

export type EntryDocument = Read<typeof entryDocument>;

const PICTURE = {
  width: '100%',
  aspectRatio: '8 / 5',
  objectFit: 'contain',
  bgcolor: 'action.hover',
};

/** Each opens at full size in a window of its own. */
export function DocumentTiles(props: {
  documents: EntryDocument[];
  onRemove?: (document: EntryDocument) => void;
}): ReactNode {
  const { documents, onRemove } = props;
  const [ui, { locale }] = [useMessages(uiMessages), useLocale()];
  if (documents.length === 0) return null;
  return (
    <Box
      component="ul"
      sx={{
        display: 'grid',
        gridTemplateColumns: 'repeat(auto-fill, minmax(140px, 1fr))',
        gap: 1,
        m: 0,
        p: 0,
      }}
    >
      {documents.map((document) => {
        const name = DOCUMENT_NAMES[document.kind][locale];
        return (
          <Box
            component="li"
            key={document.id}
            sx={{
              position: 'relative',
              display: 'block',
              border: BORDER,
              borderRadius: 1,
              overflow: 'hidden',
            }}
          >
            <Link
              href={document.url}
              target="_blank"
              rel="noreferrer"
              color="textPrimary"
              sx={{ display: 'block' }}
            >
              {document.name.endsWith('.pdf') ? (
                <Box sx={{ ...PICTURE, display: 'grid', placeItems: 'center' }}>
                  <PictureAsPdfOutlined color="action" fontSize="large" />
                </Box>
              ) : (
                <Box
                  component="img"
                  src={document.url}
                  alt=""
                  sx={{ ...PICTURE, display: 'block' }}
                />
              )}
              <Box sx={{ px: 1, py: 0.5, fontSize: 12 }}>{name}</Box>
            </Link>
            {onRemove && (
              <IconButton
                size="small"
                aria-label={ui.remove(name)}
                onClick={() => onRemove(document)}
                sx={{
                  position: 'absolute',
                  top: 4,
                  right: 4,
                  border: BORDER,
                  '&, &:hover': { bgcolor: 'background.paper' },
                }}
              >
                <Close fontSize="small" />
              </IconButton>
            )}
          </Box>
        );
      })}
    </Box>
  );
}
