import type { ExistingServer } from '@/lib/common/existing-server';
import { portalSettings, type PortalSettings } from './settings';

/** The settings that a page may know, and may hand to the browser. */
export type PortalConfig = Pick<
  PortalSettings,
  'sso' | 'demo' | 'timeZone' | 'searchUrl' | 'previewUrl'
> & {
  existing?: ExistingServer;
};

export function portalConfig(): PortalConfig {
  // The build renders each page once, to learn that it is dynamic, and throws the result away.
  if (process.env.NEXT_PHASE === 'phase-production-build') {
    return { sso: 'none', demo: false, timeZone: 'UTC' };
  }
  const { existing, sso, demo, timeZone, searchUrl, previewUrl } = portalSettings();
  return { existing: existing?.shown, sso, demo, timeZone, searchUrl, previewUrl };
}
