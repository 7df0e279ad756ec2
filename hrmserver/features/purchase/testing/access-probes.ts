import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const purchaseProbes: AccessProbes = async (admin, insider) => {
  const approved = async () => {
    const { id } = await insider.ok('POST /purchase/apply', {
      title: 'Pens',
      category: '办公用品',
      reason: 'To write with',
      lines: [{ item: 'Pen', quantity: 5, unitPrice: '2' }],
    });
    const { taskId } = await admin.ok('GET /approval/get', { id });
    await admin.ok('POST /approval/decide', { taskId, action: 'approve' });
    return id;
  };
  const partlyReceived = async () => {
    const id = await approved();
    const { version, lines } = await admin.ok('GET /purchase/get', { id });
    await admin.ok('POST /purchase/order', { id, version, supplier: 'Shop', cost: '10' });
    const counts = [{ lineId: lines[0].id, quantity: 1 }];
    await insider.ok('POST /purchase/receive', { id, counts, requestKey: 'first' });
    return { id, counts };
  };
  const probe = (fields: object) => ({ fields, isOpenToFinance: true });
  return {
    'GET /purchase/get': probe({ id: await approved() }),
    'POST /purchase/receive': probe({ ...(await partlyReceived()), requestKey: 'second' }),
    'POST /purchase/close': probe({ id: (await partlyReceived()).id, note: 'Sold out' }),
    'POST /purchase/cancel': probe({ id: await approved(), note: 'Not needed' }),
  };
};
