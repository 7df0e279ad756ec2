import Close from '@mui/icons-material/Close';
import Search from '@mui/icons-material/Search';
import Box from '@mui/material/Box';
import Dialog from '@mui/material/Dialog';
import IconButton from '@mui/material/IconButton';
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { ScreenBoundary } from '@/components/shell/screen-boundary';
import { isComposing } from '@/components/ui/keyboard';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { isOffered } from '@/lib/client/availability';
import { searchMessages } from './messages';

const Results = onDemand(async () => (await import('./results')).Results);

/** As many as the server takes. */
const MOST_CHARACTERS = 100;

const paper = {
  alignSelf: 'flex-start',
  width: 600,
  m: 1,
  mt: { sm: '12vh' },
  maxHeight: 'min(560px, 80%)',
  overflow: 'hidden',
};
const box = {
  display: 'flex',
  alignItems: 'center',
  gap: 1,
  pl: 2,
  pr: 1,
  '& input': {
    flex: 1,
    minWidth: 0,
    height: 48,
    border: 0,
    outline: 0,
    font: 'inherit',
    // iOS zooms in on anything smaller.
    fontSize: 16,
    color: 'inherit',
    bgcolor: 'transparent',
    '&::placeholder': { color: 'text.secondary' },
  },
};

/** The box comes with the page, so that no key is lost while the code for the results loads. */
export function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(searchMessages);
  const { close } = useMessages(uiMessages);
  const listId = useId();
  const [text, setText] = useState('');
  const [activeId, setActiveId] = useState<string>();
  const keys = useRef<(event: KeyboardEvent) => void>(null);

  const onKeyDown = (event: KeyboardEvent): void => {
    // Enter, Escape and the arrows belong to the input method while it composes.
    if (isComposing(event)) event.stopPropagation();
    else keys.current?.(event);
  };

  return (
    <Dialog open onClose={onClose} slotProps={{ paper: { 'aria-label': t.search, sx: paper } }}>
      <Box sx={box}>
        <Search color="action" />
        <input
          autoFocus
          role="combobox"
          aria-label={t.search}
          aria-autocomplete="list"
          aria-expanded={activeId !== undefined}
          aria-controls={listId}
          aria-activedescendant={activeId}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          enterKeyHint="go"
          maxLength={MOST_CHARACTERS}
          placeholder={isOffered({ bundledOnly: true }) ? t.placeholder : t.pagesPlaceholder}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton aria-label={close} onClick={onClose}>
          <Close />
        </IconButton>
      </Box>
      <ScreenBoundary>
        <Results
          id={listId}
          text={text.trim()}
          keys={keys}
          onActive={setActiveId}
          onClose={onClose}
        />
      </ScreenBoundary>
    </Dialog>
  );
}
