import { sql } from 'drizzle-orm';
import { getHealth, getOpenApi } from '@/lib/contract/server';
import { packageVersion } from '../database/migrations';
import type { Module } from '../module';
import { describeApi } from './openapi';
import { handle, handleOpen } from './route';

export const serverModule: Module = {
  routes: [
    handleOpen(getHealth, async ({ db }) => {
      try {
        await db.execute(sql`select 1`);
        return { ok: true };
      } catch {
        return Response.json(
          { ok: false },
          { status: 503, headers: { 'Cache-Control': 'no-store' } },
        );
      }
    }),

    handle(getOpenApi, ({ modules }) => {
      const calls = modules.flatMap((module) => module.routes ?? []).map((route) => route.call);
      return Promise.resolve(describeApi(calls, packageVersion()));
    }),
  ],
};
