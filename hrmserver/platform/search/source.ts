import type * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import type { searchHit } from '@/lib/contract/search';
import type { SignedIn } from '../http/route';

export type SearchHit = z.output<typeof searchHit>;

/** A feature's part in the console's search. Give it as the hook `searchSource`. */
export interface SearchSource {
  key: string;
  label: Text;
  icon: string;
  /** What matches every word, among what the caller may see. */
  find(caller: SignedIn, words: string[], limit: number): Promise<SearchHit[]>;
}
