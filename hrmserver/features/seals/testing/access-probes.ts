import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const sealProbes: AccessProbes = async (admin, insider) => {
  const approved = async (name: string, more: object) => {
    const seal = { name, kind: 'other', keeperIds: [admin.id], widthMm: 40, heightMm: 40 };
    const { id: sealId } = await admin.ok('POST /seal/create', seal);
    const { id } = await insider.ok('POST /sealUse/submit', { sealId, title: name, ...more });
    for (let step = 0; step < 2; step++) {
      const { taskId } = await admin.ok('GET /approval/get', { id });
      if (taskId) await admin.ok('POST /approval/decide', { taskId, action: 'approve' });
    }
    return id;
  };
  const [paper, spare] = [
    await approved('A', { type: 'paper' }),
    await approved('B', { type: 'paper' }),
  ];
  const loan = await approved('C', { type: 'loan', dueDate: '2026-03-20' });
  await admin.ok('POST /sealUse/carryOut', { id: loan });
  return {
    'GET /sealUse/get': { fields: { id: paper }, isOpenToHr: true },
    'POST /sealUse/carryOut': { fields: { id: paper }, insider: admin },
    'POST /sealUse/takeBack': { fields: { id: loan }, insider: admin },
    'POST /sealUse/void': { fields: { id: spare, reason: 'Not needed' } },
  };
};
