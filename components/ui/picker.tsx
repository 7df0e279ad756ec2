import Autocomplete from '@mui/material/Autocomplete';
import Box from '@mui/material/Box';
import OutlinedInput from '@mui/material/OutlinedInput';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode, type Ref } from 'react';
import { useMessages } from './locale';
import { uiMessages } from './messages';

export interface Choice {
  id: string;
  name: string;
  /** Tells apart two of the same name. */
  note?: string;
  /** Its level in a tree. */
  depth?: number;
  /** It can be neither added nor taken away. */
  disabled?: boolean;
}

/** What every picker passes on to its input. */
export interface PickerInput {
  id?: string;
  placeholder?: string;
  /** Needed where no label points at `id`. */
  'aria-label'?: string;
  'aria-describedby'?: string;
  inputRef?: Ref<HTMLInputElement>;
}

export interface PickerProps extends PickerInput {
  choices: Choice[];
  /** Ids. Without `multiple` there is at most one. */
  value: readonly string[];
  onChange: (ids: string[]) => void;
  multiple?: boolean;
  isLoading?: boolean;
  onSearch?: (text: string) => void;
  /** The choices already match the typed text. */
  isFiltered?: (choice: Choice) => boolean;
}

export const MOST_SHOWN = 200;

/** Chooses records by name, with search. The value is their ids, which nobody sees. */
export function Picker(props: PickerProps): ReactNode {
  const { choices, value, onChange, multiple = false, isLoading, onSearch, isFiltered } = props;
  const t = useMessages(uiMessages);
  const [typed, setTyped] = useState('');
  const chosen = value.flatMap((id) => choices.find((choice) => choice.id === id) ?? []);
  const matching = (text: string): Choice[] =>
    choices
      .filter((choice) => isFiltered?.(choice) || choice.name.toLowerCase().includes(text))
      .slice(0, MOST_SHOWN);
  // Ids that aren't among the choices, perhaps only not yet, must survive a change.
  const kept = value.filter((id) => chosen.every((choice) => choice.id !== id || choice.disabled));

  return (
    <Autocomplete<Choice, boolean>
      id={props.id}
      fullWidth
      autoHighlight
      multiple={multiple}
      options={choices}
      value={multiple ? chosen : (chosen[0] ?? null)}
      onChange={(_event, picked) => {
        const ids = [picked ?? []].flat().map((choice) => choice.id);
        onChange(multiple ? [...new Set([...kept, ...ids])] : ids);
      }}
      inputValue={multiple ? typed : undefined}
      onInputChange={(_event, text, reason) => {
        // MUI asks for a reset whenever the value is a new array, which it is on every render.
        if (multiple && reason === 'reset') return;
        const words = reason === 'input' ? text : '';
        setTyped(words);
        onSearch?.(words.trim());
      }}
      filterOptions={(_all, { inputValue }) => matching(inputValue.trim().toLowerCase())}
      getOptionKey={(choice) => choice.id}
      getOptionLabel={(choice) => choice.name}
      getOptionDisabled={(choice) => choice.disabled ?? false}
      isOptionEqualToValue={(one, other) => one.id === other.id}
      loading={isLoading}
      loadingText={t.loading}
      noOptionsText={t.noOptions}
      clearText={t.clear}
      openText={t.expand}
      closeText={t.close}
      renderOption={({ key, ...item }, choice) => (
        <li key={key} {...item}>
          <Box sx={{ flex: 1, pl: (choice.depth ?? 0) * 2 }}>{choice.name}</Box>
          <Typography variant="caption" color="textSecondary">
            {choice.note}
          </Typography>
        </li>
      )}
      renderInput={({ slotProps }) => (
        <OutlinedInput
          {...slotProps.input}
          fullWidth
          inputRef={props.inputRef}
          aria-describedby={props['aria-describedby']}
          placeholder={value.length === 0 ? (props.placeholder ?? t.choose) : undefined}
          inputProps={{ ...slotProps.htmlInput, 'aria-label': props['aria-label'] }}
        />
      )}
    />
  );
}
