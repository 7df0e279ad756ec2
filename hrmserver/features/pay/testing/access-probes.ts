import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { setUpPayroll } from './company';

export const payProbes: AccessProbes = async (_admin, _insider, server) => {
  const { employer, lock, publish, slipOf, monthly } = await setUpPayroll(server);
  const { hire, begin } = await employer();
  const insider = await hire({ wage: '10000' }, {}, monthly, true);
  const run = await lock(await begin('2026-01'));
  await publish(run);
  const probe = { fields: { id: (await slipOf(run, insider)).id }, isOpenToPayroll: true, insider };
  return { 'GET /pay/slip/get': probe, 'GET /pay/slip/pdf': probe };
};
