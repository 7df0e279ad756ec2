import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { BORDER, FLOATING_SHADOW } from './theme';

export interface Suggestion {
  tag: string;
  /** Shown beside it, such as whose address it is. */
  note?: string;
}

const list = {
  position: 'absolute',
  top: 'calc(100% + 4px)',
  zIndex: 20,
  width: 'min(100%, 420px)',
  m: 0,
  p: 0.5,
  border: BORDER,
  borderRadius: '8px',
  boxShadow: FLOATING_SHADOW,
  bgcolor: 'background.paper',
  '& li': { display: 'flex', gap: 2, px: 1, py: 0.75, borderRadius: '4px', cursor: 'pointer' },
  '& li:hover, & [aria-selected=true]': { bgcolor: 'action.selected' },
  '& span': { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
  '& span + span': { ml: 'auto', color: 'text.secondary' },
};

interface TagSuggestionsProps {
  id: string;
  /** The id of the input, which names the list. */
  inputId?: string;
  suggestions: Suggestion[];
  current: number;
  onPick: (tag: string) => void;
}

export function TagSuggestions(props: TagSuggestionsProps): ReactNode {
  const { id, inputId, suggestions, current, onPick } = props;
  return (
    <Box
      component="ul"
      role="listbox"
      id={id}
      aria-labelledby={inputId}
      // The input keeps the focus, or its blur would make a tag of the half-typed text.
      onMouseDown={(event) => event.preventDefault()}
      sx={list}
    >
      {suggestions.map(({ tag, note }, at) => (
        <li
          key={tag}
          id={`${id}-${at}`}
          role="option"
          aria-selected={at === current}
          onClick={() => onPick(tag)}
        >
          <span>{tag}</span>
          <span>{note}</span>
        </li>
      ))}
    </Box>
  );
}
