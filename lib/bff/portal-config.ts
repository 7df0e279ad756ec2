import { portalSettings, type PortalSettings } from './settings';

/** The settings that a page may know, and may hand to the browser. */
export type PortalConfig = Pick<
  PortalSettings,
  'bundled' | 'sso' | 'demo' | 'timeZone' | 'searchUrl' | 'previewUrl'
>;

export function portalConfig(): PortalConfig {
  // The build renders each page once, to learn that it is dynamic, and throws the result away.
  if (process.env.NEXT_PHASE === 'phase-production-build') {
    return { bundled: true, sso: 'none', demo: false, timeZone: 'UTC' };
  }
  const { bundled, sso, demo, timeZone, searchUrl, previewUrl } = portalSettings();
  return { bundled, sso, demo, timeZone, searchUrl, previewUrl };
}
