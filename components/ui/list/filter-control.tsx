import Search from '@mui/icons-material/Search';
import Box from '@mui/material/Box';
import OutlinedInput, { type OutlinedInputProps } from '@mui/material/OutlinedInput';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { isComposing } from '../keyboard';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { useRoute, type QueryChanges } from '../route';
import { Select } from '../select';
import { TagInput } from '../tag-input';
import type { Filter } from './types';

const TYPING_PAUSE_MS = 300;

interface TypedFilterProps extends Omit<OutlinedInputProps, 'value'> {
  value: string;
  onApply: (value: string) => void;
}

/** Applies what is typed after a pause or on Enter, and never half a composed word. */
export function TypedFilter({ value, onApply, ...input }: TypedFilterProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const [isMidWord, setMidWord] = useState(false);
  const apply = (): void => {
    // A year passes through 0002, 0020 and 0202 as it is typed.
    if (draft === undefined || (input.type === 'date' && draft.startsWith('0'))) return;
    onApply(draft);
    setDraft(undefined);
  };

  const applyAfterPause = useEffectEvent(apply);
  useEffect(() => {
    if (draft === undefined || isMidWord) return;
    const timer = setTimeout(() => applyAfterPause(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, isMidWord]);

  return (
    <OutlinedInput
      {...input}
      fullWidth
      autoComplete="off"
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onCompositionStart={() => setMidWord(true)}
      onCompositionEnd={() => setMidWord(false)}
      onKeyDown={(event) => event.key === 'Enter' && !isComposing(event) && apply()}
    />
  );
}

export function FilterControl({ filter, id }: { filter: Filter; id?: string }): ReactNode {
  const t = useMessages(uiMessages);
  const { query, setQuery } = useRoute();
  const read = (name: string): string => query.get(name) ?? '';
  const set = (name: string) => (value: QueryChanges[string]) =>
    setQuery({ [name]: value, page: undefined });

  switch (filter.kind) {
    case 'search':
    case 'text':
      return (
        <TypedFilter
          id={id}
          value={read(filter.name)}
          onApply={set(filter.name)}
          type={filter.kind}
          placeholder={filter.more ? undefined : filter.label}
          inputProps={{ 'aria-label': filter.label }}
          startAdornment={filter.kind === 'search' && <Search color="action" sx={{ mr: -0.5 }} />}
        />
      );
    case 'keywords':
      return (
        <TagInput
          id={id}
          value={query.getAll(filter.name)}
          onChange={set(filter.name)}
          placeholder={t.enterToAdd}
        />
      );
    case 'select':
      return (
        <Select
          id={id}
          label={filter.label}
          value={read(filter.name)}
          options={[
            { value: '', label: filter.anyLabel ?? t.all(filter.label) },
            ...filter.options,
          ]}
          onChange={set(filter.name)}
          sx={{ width: '100%' }}
        />
      );
    case 'period':
      return (
        <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5 }}>
          <TypedFilter
            id={id}
            type="date"
            value={read('startDate')}
            onApply={set('startDate')}
            inputProps={{ 'aria-label': t.startDate, max: read('endDate') || '9999-12-31' }}
          />
          –
          <TypedFilter
            type="date"
            value={read('endDate')}
            onApply={set('endDate')}
            inputProps={{ 'aria-label': t.endDate, min: read('startDate'), max: '9999-12-31' }}
          />
        </Box>
      );
    case 'custom':
      return filter.render(read(filter.name), set(filter.name), id);
  }
}
