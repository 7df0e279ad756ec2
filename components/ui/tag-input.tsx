import Chip from '@mui/material/Chip';
import OutlinedInput from '@mui/material/OutlinedInput';
import {
  useId,
  useState,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
} from 'react';
import { isComposing } from './keyboard';
import { TagSuggestions, type Suggestion } from './tag-suggestions';
import { tint } from './theme';

export interface TagInputProps {
  value: readonly string[];
  onChange: (tags: string[]) => void;
  /** Turns typed or pasted text into tags. By default the whole text is one. */
  split?: (text: string) => string[];
  /** Typing one of these ends a tag, as Enter does. */
  separators?: RegExp;
  /** A tag that fails this is shown in red. */
  isValid?: (tag: string) => boolean;
  /** What to offer for the text typed so far. */
  suggest?: (text: string) => Suggestion[];
  onFocus?: () => void;
  /** Called as text is typed, before it is a tag. */
  onInput?: () => void;
  id?: string;
  placeholder?: string;
  autoFocus?: boolean;
  inputRef?: Ref<HTMLInputElement>;
  'aria-describedby'?: string;
}

const whole = (text: string): string[] => [text.trim()];

export function TagInput(props: TagInputProps): ReactNode {
  const {
    value,
    onChange,
    split = whole,
    separators,
    isValid,
    suggest,
    placeholder,
    ...input
  } = props;
  const [text, setText] = useState('');
  const listId = useId();
  const [moved, setMoved] = useState<number | 'closed'>();
  const suggestions = moved === 'closed' ? [] : (suggest?.(text) ?? []);
  const isOpen = suggestions.length > 0;
  // Enter takes the first suggestion, unless the text is good as it stands.
  const current = typeof moved === 'number' ? moved : isValid?.(text.trim()) ? -1 : 0;

  const commit = (entered: string): void => {
    const added = split(entered).filter(Boolean);
    if (added.length > 0) onChange([...new Set([...value, ...added])]);
    setText('');
    setMoved(undefined);
  };
  const remove = (tag: string): void => onChange(value.filter((other) => other !== tag));
  const endsTag = (entered: string): boolean => Boolean(separators?.test(entered.slice(-1)));

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (event.key === 'Enter') {
      event.preventDefault();
      commit(suggestions[current]?.tag ?? text);
    } else if (isOpen && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
      event.preventDefault();
      const { length } = suggestions;
      setMoved(
        (event.key === 'ArrowDown' ? current + 1 : Math.max(current, 0) + length - 1) % length,
      );
    } else if (isOpen && event.key === 'Escape') {
      event.stopPropagation();
      setMoved('closed');
    } else if (event.key === 'Backspace' && !text) {
      onChange(value.slice(0, -1));
    }
  };

  // A one-line input would turn a pasted column's line breaks into spaces.
  const onPaste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData.getData('text');
    if (split(pasted).length < 2 && !(separators && /[\t\n]/.test(pasted))) return;
    event.preventDefault();
    commit(text + pasted);
  };

  const field = (
    <OutlinedInput
      {...input}
      fullWidth
      autoComplete="off"
      placeholder={value.length === 0 ? placeholder : undefined}
      value={text}
      inputProps={
        suggest && {
          'aria-autocomplete': 'list',
          'aria-controls': isOpen ? listId : undefined,
          'aria-activedescendant': suggestions[current] && `${listId}-${current}`,
        }
      }
      onChange={({ target, nativeEvent }) => {
        const isFinal = !(nativeEvent as InputEvent).isComposing;
        setMoved(undefined);
        if (isFinal && endsTag(target.value)) commit(target.value);
        else setText(target.value);
      }}
      onCompositionEnd={() => endsTag(text) && commit(text)}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
      onBlur={() => commit(text)}
      startAdornment={value.map((tag) => (
        <Chip
          key={tag}
          label={tag}
          tabIndex={-1}
          onDelete={() => remove(tag)}
          onDoubleClick={() => {
            remove(tag);
            setText(tag);
          }}
          sx={isValid?.(tag) === false ? { color: 'error.main', bgcolor: tint('error') } : null}
        />
      ))}
      sx={{
        flexWrap: 'wrap',
        gap: 0.5,
        '&.MuiInputBase-adornedStart': { p: '5px' },
        '& input': { flex: 1, width: 0, p: '1px 5px', '&:focus': { minWidth: 60 } },
      }}
    />
  );
  if (!suggest) return field;
  return (
    <div style={{ position: 'relative' }}>
      {field}
      {isOpen && (
        <TagSuggestions
          id={listId}
          inputId={input.id}
          suggestions={suggestions}
          current={current}
          onPick={commit}
        />
      )}
    </div>
  );
}
