import { useEffect, useMemo, useState } from 'react';
import { useOwnMenu } from '@/components/shell/own-menu';
import { SCREENS } from '@/components/shell/registry';
import { useLocale, useMessages } from '@/components/ui/locale';
import { usePortal } from '@/components/ui/portal';
import { useCall } from '@/components/ui/use-call';
import { isOffered } from '@/lib/client/availability';
import { search } from '@/lib/contract/search';
import { externalSearchAddress } from './external-search';
import { pageFinder, placesOf, type Place, type Spell } from './find-pages';
import { searchMessages } from './messages';

export interface Hit {
  title: string;
  detail?: string;
  icon?: string;
  time?: string;
  /** An address in the console. */
  link?: string;
  /** An address for a new browser tab. */
  external?: string;
  copy?: string;
}

export interface Group {
  key: string;
  label: string;
  hits: Hit[];
}

interface Findings {
  groups: Group[];
  isSearching: boolean;
  hasFailed: boolean;
}

const TYPING_PAUSE_MS = 150;
/** Leaves the other sources in view. */
const MOST_PAGES = 6;

/** Undefined until the pinyin dictionary has come; null if it could not. */
function useSpell(): Spell | null | undefined {
  const [spell, setSpell] = useState<Spell | null>();
  useEffect(() => {
    import('@/lib/common/spelling').then(
      ({ spellingsOf }) => setSpell(() => spellingsOf),
      () => setSpell(null),
    );
  }, []);
  return spell;
}

function useAfterPause(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function usePlaces(): Place[] {
  const { menu } = useOwnMenu();
  const { locale } = useLocale();
  return useMemo(() => {
    const listed = placesOf(menu);
    const unlisted = SCREENS.filter(isOffered).flatMap(({ path, title, isSearchable }) =>
      isSearchable && title && !listed.some(({ address }) => address === path)
        ? { title: title[locale], address: path, trail: [] }
        : [],
    );
    return [...listed, ...unlisted];
  }, [menu, locale]);
}

function pageHit({ title, trail, icon, address, isExternal }: Place): Hit {
  return { title, icon, detail: trail.join(' / '), [isExternal ? 'external' : 'link']: address };
}

/** Pages first, since they are found at once and what arrives later must not move them. */
export function useFindings(text: string): Findings {
  const t = useMessages(searchMessages);
  const { searchUrl } = usePortal();
  const places = usePlaces();
  const spell = useSpell();
  const findPages = useMemo(() => pageFinder(places, spell ?? undefined), [places, spell]);
  const pages = useMemo(
    () => (text ? findPages(text).slice(0, MOST_PAGES) : places),
    [text, findPages, places],
  );

  const keyword = useAfterPause(text);
  const asksServer = text !== '' && isOffered(search);
  const found = useCall(search, { keyword }, { enabled: keyword !== '', quiet: true });
  // Hits for earlier words are dropped, or a quick Enter would open one of them.
  const isCurrent = asksServer && keyword === text;
  const sources = (isCurrent && found.data?.list) || [];

  const groups: Group[] = [
    { key: 'pages', label: t.pages, hits: pages.map(pageHit) },
    ...sources.map(({ key, label, icon, hits }) => ({
      key: `source:${key}`,
      label,
      hits: hits.map((hit) => ({ ...hit, icon })),
    })),
  ];
  if (searchUrl && text) {
    const hit = {
      title: t.searchElsewhere(text),
      external: externalSearchAddress(searchUrl, text),
    };
    groups.push({ key: 'elsewhere', label: t.elsewhere, hits: [hit] });
  }
  return {
    groups: groups.filter(({ hits }) => hits.length > 0),
    isSearching:
      (text !== '' && spell === undefined) || (asksServer && (!isCurrent || found.isPending)),
    hasFailed: isCurrent && found.isError,
  };
}
