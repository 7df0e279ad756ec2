import FormatBold from '@mui/icons-material/FormatBold';
import FormatClear from '@mui/icons-material/FormatClear';
import FormatItalic from '@mui/icons-material/FormatItalic';
import FormatListBulleted from '@mui/icons-material/FormatListBulleted';
import FormatListNumbered from '@mui/icons-material/FormatListNumbered';
import FormatQuote from '@mui/icons-material/FormatQuote';
import FormatUnderlined from '@mui/icons-material/FormatUnderlined';
import LinkIcon from '@mui/icons-material/Link';
import Redo from '@mui/icons-material/Redo';
import StrikethroughS from '@mui/icons-material/StrikethroughS';
import Title from '@mui/icons-material/Title';
import Undo from '@mui/icons-material/Undo';
import Box from '@mui/material/Box';
import { useEditorState, type ChainedCommands, type Editor } from '@tiptap/react';
import { useState, type ComponentType, type KeyboardEvent, type ReactNode } from 'react';
import { IconAction } from '../icon-action';
import { useMessages } from '../locale';
import { BORDER } from '../theme';
import { LinkDialog } from './link-dialog';
import { editorMessages } from './messages';

interface Tool {
  /** Its message, and the mark or node that makes it look pressed. */
  name: keyof (typeof editorMessages)['zh'];
  Icon: ComponentType;
  /** Absent for the link, which asks for an address first. */
  apply?: (chain: ChainedCommands) => ChainedCommands;
}

const TOOLS: Tool[] = [
  { name: 'bold', Icon: FormatBold, apply: (chain) => chain.toggleBold() },
  { name: 'italic', Icon: FormatItalic, apply: (chain) => chain.toggleItalic() },
  { name: 'underline', Icon: FormatUnderlined, apply: (chain) => chain.toggleUnderline() },
  { name: 'strike', Icon: StrikethroughS, apply: (chain) => chain.toggleStrike() },
  { name: 'heading', Icon: Title, apply: (chain) => chain.toggleHeading({ level: 2 }) },
  { name: 'bulletList', Icon: FormatListBulleted, apply: (chain) => chain.toggleBulletList() },
  { name: 'orderedList', Icon: FormatListNumbered, apply: (chain) => chain.toggleOrderedList() },
  { name: 'blockquote', Icon: FormatQuote, apply: (chain) => chain.toggleBlockquote() },
  { name: 'link', Icon: LinkIcon },
  { name: 'clear', Icon: FormatClear, apply: (chain) => chain.unsetAllMarks().clearNodes() },
  { name: 'undo', Icon: Undo, apply: (chain) => chain.undo() },
  { name: 'redo', Icon: Redo, apply: (chain) => chain.redo() },
];

/** The toolbar is one stop for Tab, and the arrow keys move within it. */
function moveFocus({ key, target }: KeyboardEvent): void {
  const button = target as HTMLElement;
  if (key === 'ArrowRight') (button.nextElementSibling as HTMLElement | null)?.focus();
  if (key === 'ArrowLeft') (button.previousElementSibling as HTMLElement | null)?.focus();
}

export function EditorToolbar({ editor }: { editor: Editor }): ReactNode {
  const t = useMessages(editorMessages);
  const [isLinking, setLinking] = useState(false);
  const pressed = useEditorState({
    editor,
    selector: () => TOOLS.map(({ name }) => editor.isActive(name)),
  });

  return (
    <>
      <Box
        role="toolbar"
        aria-label={t.toolbar}
        onKeyDown={moveFocus}
        sx={{ display: 'flex', flexWrap: 'wrap', gap: '2px', p: 0.5, borderBottom: BORDER }}
      >
        {TOOLS.map(({ name, Icon, apply }, index) => (
          <IconAction
            key={name}
            size="small"
            label={t[name]}
            tabIndex={index === 0 ? 0 : -1}
            aria-pressed={pressed[index] || undefined}
            onClick={() => (apply ? apply(editor.chain().focus()).run() : setLinking(true))}
            sx={{ '&[aria-pressed]': { color: 'primary.main', bgcolor: 'action.selected' } }}
          >
            <Icon />
          </IconAction>
        ))}
      </Box>
      {isLinking && <LinkDialog editor={editor} onClose={() => setLinking(false)} />}
    </>
  );
}
