import { useEffect, useEffectEvent, useRef } from 'react';
import { useUser } from '@/components/ui/access';
import { PRODUCT_NAME } from '@/components/ui/logo';
import { api } from '@/lib/client/api';
import { BASE_PATH } from '@/lib/common/paths';
import { recordVisit } from '@/lib/contract/visits';
import { afterPaint } from './after-paint';
import type { MenuEntry } from './menu';
import { splitAddress } from './routing';
import type { Tab } from './tabs';

/** Records each move to a tab. Nothing waits for the record, and it holds no search words. */
export function useVisitLog(tab: Tab, menuName: string, entry: MenuEntry | undefined): void {
  const { loginName } = useUser();
  const previous = useRef({ visit: '', url: '' });
  const visit = `${tab.key}\n${tab.generation}`;

  const record = useEffectEvent(() => {
    const clickUrl = location.origin + BASE_PATH + splitAddress(tab.address)[0];
    const sourceUrl = previous.current.url;
    previous.current = { visit, url: clickUrl };
    const { menuId, remarks: note } = entry ?? {};
    const request = {
      loginName,
      menuId,
      menuName,
      note,
      sysName: PRODUCT_NAME,
      clickUrl,
      sourceUrl,
    };
    afterPaint(() => void api(recordVisit, request, { quiet: true }).catch(() => undefined));
  });
  useEffect(() => {
    if (previous.current.visit !== visit) record();
  }, [visit]);
}
