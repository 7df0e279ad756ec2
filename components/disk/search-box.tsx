import Search from '@mui/icons-material/Search';
import OutlinedInput from '@mui/material/OutlinedInput';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { diskMessages } from './messages';

const PAUSE_MS = 300;

/** Searches after a pause in the typing, but not while an input method is still spelling. */
export function SearchBox({
  keyword,
  onSearch,
}: {
  keyword: string;
  onSearch: (keyword: string) => void;
}): ReactNode {
  const t = useMessages(diskMessages);
  const [text, setText] = useState(keyword);
  const [known, setKnown] = useState(keyword);
  const [isSpelling, setSpelling] = useState(false);
  if (known !== keyword) {
    setKnown(keyword);
    if (keyword === '' || !text.includes(keyword)) setText(keyword);
  }
  const search = useEffectEvent(() => text.trim() !== keyword && onSearch(text.trim()));
  useEffect(() => {
    if (isSpelling) return;
    const timer = setTimeout(() => search(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, isSpelling]);

  return (
    <OutlinedInput
      type="search"
      value={text}
      placeholder={t.search}
      inputProps={{ 'aria-label': t.search, maxLength: 100 }}
      startAdornment={<Search color="action" />}
      onChange={({ target }) => setText(target.value)}
      onCompositionStart={() => setSpelling(true)}
      onCompositionEnd={() => setSpelling(false)}
      sx={{ width: { xs: 1, sm: 240 } }}
    />
  );
}
