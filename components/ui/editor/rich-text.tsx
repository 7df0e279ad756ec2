import Box from '@mui/material/Box';
import { lazy, Suspense, type ReactNode } from 'react';
import { CONTROL_BORDER, tint } from '../theme';
import type { EditorProps } from './tiptap-editor';

export type { EditorHandle } from './tiptap-editor';

const TiptapEditor = lazy(async () => ({
  default: (await import('./tiptap-editor')).TiptapEditor,
}));

/** A rich-text editor. Its frame holds the place while its script loads. */
export function RichText(props: EditorProps & { minHeight?: number }): ReactNode {
  const { minHeight = 300, ...editor } = props;
  return (
    <Box
      sx={{
        display: 'flex',
        flexDirection: 'column',
        minHeight,
        border: `1px solid ${CONTROL_BORDER}`,
        borderRadius: 1,
        '&:has(.ProseMirror-focused)': {
          borderColor: 'primary.main',
          boxShadow: `0 0 0 3px ${tint('primary', 0.16)}`,
        },
      }}
    >
      <Suspense>
        <TiptapEditor {...editor} />
      </Suspense>
    </Box>
  );
}
