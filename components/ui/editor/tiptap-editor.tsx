import Box from '@mui/material/Box';
import { EditorContent, useEditor, type Editor } from '@tiptap/react';
import { useImperativeHandle, useRef, useState, type ReactNode, type Ref } from 'react';
import { showMessage } from '@/lib/client/notices';
import { useMessages } from '../locale';
import { CONTROL_BORDER, FOCUS_RING, tint } from '../theme';
import { cleanPaste, hasTextOrTable } from './clean-paste';
import { editorExtensions, forEditor, forReaders } from './extensions';
import { editorMessages } from './messages';
import { EditorToolbar } from './toolbar';
import { usePictures, type PictureOptions } from './use-pictures';

export interface EditorHandle {
  /** Puts plain text at the cursor, in place of what is selected. */
  insertText: (text: string) => void;
}

export interface EditorProps extends PictureOptions {
  label: string;
  /** Read once. To start again, give the editor a new `key`. */
  initialHtml: string;
  /** Called on every change, so the caller always holds the current content; '' when empty. */
  onChange: (html: string) => void;
  /** Takes the files that are dropped or pasted and are not pictures. */
  onFiles?: (files: File[]) => void;
  autoFocus?: boolean;
  ref?: Ref<EditorHandle>;
}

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
    overflowX: 'auto',
    '& p, & ul, & ol': { my: 0.5 },
    '& li p, & table p': { my: 0 },
    '& a': { color: 'primary.main' },
    '& blockquote': { mx: 0, pl: 1.5, borderLeft: `3px solid ${CONTROL_BORDER}` },
    '& table': { my: 1, borderCollapse: 'collapse' },
    // A fill is chosen for dark text, whichever theme the writer uses.
    '& [style*="background-color"]': { color: '#1f2329' },
    '& .selectedCell': { boxShadow: `inset 0 0 0 999px ${tint('primary', 0.16)}` },
    '& [data-resize-container]': { maxWidth: '100%' },
    '& .ProseMirror-selectednode img': FOCUS_RING,
    '& .ProseMirror-selectednode [data-resize-handle]': {
      width: 12,
      height: 12,
      bgcolor: 'primary.main',
      cursor: 'nwse-resize',
    },
  },
};

export function TiptapEditor({ ref, ...props }: EditorProps): ReactNode {
  const { label, initialHtml, onChange, onFiles, autoFocus, images } = props;
  const t = useMessages(editorMessages);
  const pictures = usePictures(props);
  const [extensions] = useState(() => editorExtensions(images !== undefined));
  const [content] = useState(() => forEditor(initialHtml));
  const pastedRtf = useRef('');

  const takeFiles = (into: Editor | null, data: DataTransfer | null): boolean => {
    const files = [...(data?.files ?? [])];
    if (!into || files.length === 0) return false;
    const isShown = (file: File): boolean =>
      images !== undefined && (!onFiles || /^image\/(png|jpeg|gif|bmp)$/.test(file.type));
    void pictures.insert(into, files.filter(isShown));
    onFiles?.(files.filter((file) => !isShown(file)));
    return true;
  };

  const editor: Editor | null = useEditor({
    extensions,
    content,
    autofocus: autoFocus ? 'start' : false,
    immediatelyRender: false,
    editorProps: {
      attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': label },
      handleDOMEvents: {
        paste(_view, event) {
          const data = event.clipboardData;
          pastedRtf.current = data?.getData('text/rtf') ?? '';
          const isTaken =
            !hasTextOrTable(data?.getData('text/html') ?? '') && takeFiles(editor, data);
          if (isTaken) event.preventDefault();
          return isTaken;
        },
      },
      handleDrop(view, event, _slice, isMove) {
        if (isMove || !event.dataTransfer?.files.length) return false;
        const place = view.posAtCoords({ left: event.clientX, top: event.clientY });
        if (place) editor?.commands.setTextSelection(place.pos);
        return takeFiles(editor, event.dataTransfer);
      },
      transformPastedHTML(pasted) {
        const { html, droppedPictures } = cleanPaste(pasted, pastedRtf.current);
        if (droppedPictures > 0) showMessage('warning', t.picturesDropped);
        return html;
      },
    },
    onUpdate({ editor, transaction }) {
      // The line that the editor itself adds after a closing table or list is nobody's change.
      if (transaction.docChanged) onChange(editor.isEmpty ? '' : forReaders(editor.getHTML()));
    },
  });

  useImperativeHandle(ref, () => ({
    insertText: (text) => editor?.chain().focus().insertContent({ type: 'text', text }).run(),
  }));

  if (!editor) return null;
  return (
    <>
      <EditorToolbar
        editor={editor}
        isAddingPicture={pictures.isBusy}
        onPictures={images && ((files) => void pictures.insert(editor, files))}
      />
      <Box sx={page}>
        <EditorContent editor={editor} />
      </Box>
    </>
  );
}
