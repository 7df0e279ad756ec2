import { search } from '@/lib/contract/search';
import { hooksOf } from '../hooks';
import { handle } from '../http/route';
import type { Module } from '../module';

const HITS_PER_SOURCE = 6;

export const searchModule: Module = {
  routes: [
    handle(search, async (caller) => {
      const words = caller.input.keyword.split(/\s+/);
      const groups = await Promise.all(
        hooksOf(caller.modules, 'searchSource').map(async (source) => ({
          ...source,
          label: source.label[caller.locale],
          hits: await source.find(caller, words, HITS_PER_SOURCE),
        })),
      );
      return { list: groups.filter(({ hits }) => hits.length > 0) };
    }),
  ],
};
