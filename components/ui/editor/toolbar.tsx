import Box from '@mui/material/Box';
import CircularProgress from '@mui/material/CircularProgress';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useEditorState, type Editor } from '@tiptap/react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { PICTURE_TYPES } from '@/lib/contract/storage';
import { IconAction } from '../icon-action';
import { useMessages } from '../locale';
import { BORDER } from '../theme';
import { LinkDialog } from './link-dialog';
import { editorMessages } from './messages';
import { TOOLS, type Choice, type Tool } from './tools';

/** The toolbar is one stop for Tab, and the arrow keys move within it. */
function moveFocus({ key, target }: KeyboardEvent): void {
  const button = target as HTMLElement;
  if (key === 'ArrowRight') (button.nextElementSibling as HTMLElement | null)?.focus();
  if (key === 'ArrowLeft') (button.previousElementSibling as HTMLElement | null)?.focus();
}

function choosePictures(onChosen: (files: File[]) => void): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.multiple = true;
  input.accept = PICTURE_TYPES.map((type) => `.${type}`).join();
  input.onchange = () => onChosen([...(input.files ?? [])]);
  input.click();
}

interface OpenMenu {
  anchor: HTMLElement;
  choices: Choice[];
}

function ChoiceMenu(props: OpenMenu & { editor: Editor; onClose: () => void }): ReactNode {
  const { anchor, choices, editor, onClose } = props;
  const t = useMessages(editorMessages);
  return (
    <Menu open anchorEl={anchor} onClose={onClose}>
      {choices
        .filter(({ apply }) => apply(editor.can().chain()).run())
        .map(({ name, apply, swatch }) => (
          <MenuItem
            key={name}
            onClick={() => {
              onClose();
              apply(editor.chain().focus()).run();
            }}
          >
            {swatch && <Box sx={{ width: 14, height: 14, borderRadius: '3px', bgcolor: swatch }} />}
            {t[name]}
          </MenuItem>
        ))}
    </Menu>
  );
}

interface ToolbarProps {
  editor: Editor;
  /** Absent where the editor takes no pictures. */
  onPictures?: (files: File[]) => void;
  isAddingPicture: boolean;
}

export function EditorToolbar({ editor, onPictures, isAddingPicture }: ToolbarProps): ReactNode {
  const t = useMessages(editorMessages);
  const [isLinking, setLinking] = useState(false);
  const [menu, setMenu] = useState<OpenMenu>();
  const tools = TOOLS.filter(({ name }) => name !== 'picture' || onPictures);
  const pressed = useEditorState({
    editor,
    selector: () => tools.map(({ name, choices }) => !choices && editor.isActive(name)),
  });

  const press = ({ name, apply, choices }: Tool, anchor: HTMLElement): void => {
    if (apply) apply(editor.chain().focus()).run();
    else if (choices) setMenu({ anchor, choices });
    else if (name === 'link') setLinking(true);
    else if (onPictures) choosePictures(onPictures);
  };

  return (
    <>
      <Box
        role="toolbar"
        aria-label={t.toolbar}
        onKeyDown={moveFocus}
        sx={{ display: 'flex', flexWrap: 'wrap', gap: '2px', p: 0.5, borderBottom: BORDER }}
      >
        {tools.map((tool, index) => (
          <IconAction
            key={tool.name}
            size="small"
            label={t[tool.name]}
            tabIndex={index === 0 ? 0 : -1}
            aria-pressed={pressed[index] || undefined}
            aria-haspopup={tool.choices && 'menu'}
            onClick={({ currentTarget }) => press(tool, currentTarget)}
            sx={{
              ml: tool.startsGroup ? { sm: 1.25 } : 0,
              '&[aria-pressed]': { color: 'primary.main', bgcolor: 'action.selected' },
            }}
          >
            {tool.name === 'picture' && isAddingPicture ? (
              <CircularProgress size={18} aria-label={t.picture} />
            ) : (
              <tool.Icon />
            )}
          </IconAction>
        ))}
      </Box>
      {menu && <ChoiceMenu {...menu} editor={editor} onClose={() => setMenu(undefined)} />}
      {isLinking && <LinkDialog editor={editor} onClose={() => setLinking(false)} />}
    </>
  );
}
