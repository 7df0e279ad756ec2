import { lte } from 'drizzle-orm';
import type { Job } from '../jobs';
import type { Module } from '../module';
import * as auditActions from './audit-actions';
import { rightsChanged } from './rights-changed';
import { identityRoutes } from './routes';
import { endSessions, hasExpired } from './sessions';
import { passes, singleUseTokens, throttles } from './tables';

/** Expiry does not wait for this: it closes idle sockets, and keeps the tables small. */
export const clearExpiredSessions: Job = {
  name: 'clear-expired-sessions',
  title: { zh: '清理过期的登录', en: 'Clear expired sessions' },
  cron: '* * * * *',
  async run(services) {
    const { db, clock } = services;
    await endSessions(db, hasExpired(services));
    await db.delete(singleUseTokens).where(lte(singleUseTokens.expiresAt, clock.now()));
    await db.delete(passes).where(lte(passes.expiresAt, clock.now()));
    await db.delete(throttles).where(lte(throttles.endsAt, clock.now()));
  },
};

export const identityModule: Module = {
  routes: identityRoutes,
  auditActions: Object.values(auditActions),
  live: [rightsChanged],
  jobs: [clearExpiredSessions],
};
