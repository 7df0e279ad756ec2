import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Arrangement } from '@/components/shell/arrangement';
import { useOwnMenu } from '@/components/shell/own-menu';
import { api } from '@/lib/client/api';
import { callKey } from '@/lib/client/queries';
import { getMenuPreferences, saveMenuPreferences } from '@/lib/contract/menus';

interface Arranging {
  arrangement: Arrangement;
  change: (changes: Partial<Arrangement>) => void;
  status: 'idle' | 'pending' | 'success' | 'error';
}

/** Shows each change at once, and saves them one after another. One that is refused is undone. */
export function useArranging(): Arranging {
  const client = useQueryClient();
  const saved = useOwnMenu().arrangement;
  const save = useMutation({
    scope: { id: saveMenuPreferences.path },
    mutationFn: (next: Arrangement) => api(saveMenuPreferences, next),
    async onSuccess(_reply, next) {
      const queryKey = callKey(getMenuPreferences);
      await client.cancelQueries({ queryKey });
      client.setQueriesData({ queryKey }, next);
    },
  });
  const arrangement = save.isPending ? save.variables : saved;
  return {
    arrangement,
    change: (changes) => save.mutate({ ...arrangement, ...changes }),
    status: save.status,
  };
}
