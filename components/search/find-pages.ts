import Fuse from 'fuse.js';
import type { MenuEntry } from '@/components/shell/menu';

export interface Place {
  title: string;
  address: string;
  icon?: string;
  isExternal?: boolean;
  /** The titles of the directories above it. */
  trail: string[];
}

export type Spell = (text: string) => string[];

const HAN = /\p{Script=Han}/u;

/** Every entry that a menu lists, in its order. */
export function placesOf(menu: MenuEntry[], trail: string[] = []): Place[] {
  return menu.flatMap(({ kind, title, address, icon, hidden, children }): Place[] => {
    if (hidden) return [];
    if (kind === 'directory') return placesOf(children, [...trail, title]);
    return [{ title, address, icon, trail, isExternal: kind === 'external' }];
  });
}

/** Gives the places that match every word, best first. Without `spell` it knows no pinyin. */
export function pageFinder(places: Place[], spell?: Spell): (text: string) => Place[] {
  const written = (text: string): string[] => [text, ...((HAN.test(text) && spell?.(text)) || [])];
  const records = places.map(({ title, address, trail }) => ({
    title: written(title),
    path: [address, ...trail.flatMap(written)],
  }));
  const fuse = new Fuse(records, {
    threshold: 0.4,
    includeScore: true,
    keys: [
      { name: 'title', weight: 0.7 },
      { name: 'path', weight: 0.3 },
    ],
  });

  return (text) => {
    // An input method puts apostrophes between the syllables that it is still composing.
    const words = text.replaceAll("'", '').split(/\s+/).filter(Boolean);
    const scoresByWord = words.map(
      (word) => new Map(fuse.search(word).map(({ refIndex, score = 0 }) => [refIndex, score])),
    );
    return places
      .map((place, index) => ({
        place,
        score: scoresByWord.reduce((sum, scores) => sum + (scores.get(index) ?? Infinity), 0),
      }))
      .filter(({ score }) => score < Infinity)
      .sort((a, b) => a.score - b.score)
      .map(({ place }) => place);
  };
}
