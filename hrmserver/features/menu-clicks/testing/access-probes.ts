import type { AccessProbes } from '@/hrmserver/testing/access-probes';

const CLICKS = '/tpMenu/sys-tp-menu-user-new';

export const clickProbes: AccessProbes = async (_admin, insider) => {
  await insider.ok(`POST ${CLICKS}/addLocal`, { sysName: 'Wiki' });
  const [{ id }] = (await insider.ok(`GET ${CLICKS}/page`)).list;
  return { [`GET ${CLICKS}/getDetail`]: { fields: { id } } };
};
