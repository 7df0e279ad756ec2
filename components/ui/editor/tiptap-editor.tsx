import Box from '@mui/material/Box';
import { EditorContent, useEditor } from '@tiptap/react';
import StarterKit from '@tiptap/starter-kit';
import type { ReactNode } from 'react';
import { CONTROL_BORDER } from '../theme';
import { EditorToolbar } from './toolbar';

export interface EditorProps {
  label: string;
  /** Read once. To start again, give the editor a new `key`. */
  initialHtml: string;
  /** Called on every change, so the caller always holds the current content; '' when empty. */
  onChange: (html: string) => void;
  autoFocus?: boolean;
}

const extensions = [StarterKit.configure({ link: { openOnClick: false } })];

const page = {
  flex: 1,
  display: 'flex',
  '& > div': { flex: 1, display: 'flex', minWidth: 0 },
  '& .ProseMirror': {
    flex: 1,
    minWidth: 0,
    px: 1.5,
    py: 1,
    outline: 0,
    lineHeight: 1.7,
    '& p, & ul, & ol': { my: 0.5 },
    '& a': { color: 'primary.main' },
    '& blockquote': { mx: 0, pl: 1.5, borderLeft: `3px solid ${CONTROL_BORDER}` },
  },
};

export function TiptapEditor({ label, initialHtml, onChange, autoFocus }: EditorProps): ReactNode {
  const editor = useEditor({
    extensions,
    content: initialHtml,
    autofocus: autoFocus ? 'start' : false,
    immediatelyRender: false,
    editorProps: { attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': label } },
    onUpdate: ({ editor }) => onChange(editor.isEmpty ? '' : editor.getHTML()),
  });
  if (!editor) return null;
  return (
    <>
      <EditorToolbar editor={editor} />
      <Box sx={page}>
        <EditorContent editor={editor} />
      </Box>
    </>
  );
}
