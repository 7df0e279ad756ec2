import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const secondHandProbes: AccessProbes = async (admin, insider) => {
  const { id: itemId } = await admin.ok('POST /secondItem/create', {
    name: 'Desk',
    price: '5',
    quantity: 1,
  });
  const { id } = await insider.ok('POST /secondItem/apply', { itemId, price: '5' });
  const { taskId } = await admin.ok('GET /approval/get', { id });
  await admin.ok('POST /approval/decide', { taskId, action: 'approve' });
  return { 'POST /secondItem/order/cancel': { fields: { id } } };
};
