import * as z from 'zod';
import { anyone, call, signedIn } from './call';

export const getHealth = call('GET /open/health', {
  summary: 'HTTP 200 while the server can reach its database, else 503',
  access: anyone,
  reply: z.object({ ok: z.boolean() }),
  format: 'bare',
  bundledOnly: true,
});

export const getOpenApi = call('GET /openapi.json', {
  summary: 'This document',
  access: signedIn,
  reply: z.record(z.string(), z.unknown()),
  format: 'bare',
  bundledOnly: true,
});
