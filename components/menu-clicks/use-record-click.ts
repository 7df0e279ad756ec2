import { useUser } from '@/components/ui/access';
import { api } from '@/lib/client/api';
import { recordClick } from '@/lib/contract/visits';

export interface Click {
  sysName: string;
  menuName: string;
  clickUrl: string;
  menuId?: string;
}

/** Records that another system was opened. Nothing waits for the record, and a failure is silent. */
export function useRecordClick(): (click: Click) => void {
  const { loginName } = useUser();
  return (click) => {
    const sourceUrl = location.origin + location.pathname;
    api(recordClick, { ...click, loginName, sourceUrl }, { quiet: true }).catch(() => undefined);
  };
}
