import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const evaluationProbes: AccessProbes = async (admin, insider) => {
  const { list: rules } = await admin.ok('GET /evaluationPlan/rules');
  const marks = [80, 80, 80];
  /** A plan for the insider alone, whom the administrator reviews. */
  const launch = async () => {
    const { id: planId } = await admin.ok('POST /evaluationPlan/create', {
      ...{ name: 'Probe', ruleId: rules[0].id, userIds: [insider.id] },
      ...{
        firstDay: '2026-01-01',
        lastDay: '2026-02-28',
        summaryDue: '2026-03-10',
        reviewDue: '2026-03-20',
      },
      weights: { self: 0, manager: 100, senior: 0, peer: 0 },
    });
    await admin.ok('POST /evaluationPlan/move', { id: planId, version: 1, state: 'open' });
    const [{ id, reviewers }] = (
      await admin.ok('GET /evaluation/detail', { planIds: planId, userId: insider.id })
    ).list;
    await admin.ok('POST /evaluationPlan/assign', {
      reviewId: reviewers[0].id,
      reviewerId: admin.id,
    });
    await insider.ok('POST /evaluation/summary', { summary: 'Done', sheets: [{ id, version: 1 }] });
    return { id, planId };
  };
  const [written, scored, returned, published] = [
    await launch(),
    await launch(),
    await launch(),
    await launch(),
  ];
  await admin.ok('POST /evaluation/score', { id: published.id, marks });
  for (const [at, state] of ['reviewing', 'calibrating', 'published'].entries())
    await admin.ok('POST /evaluationPlan/move', { id: published.planId, version: at + 2, state });
  return {
    'GET /evaluation/detail': {
      fields: { planIds: written.planId, userId: insider.id },
      isOpenToHr: true,
    },
    'POST /evaluation/summary': {
      fields: { summary: 'More', sheets: [{ id: written.id, version: 2 }] },
    },
    'POST /evaluation/score': { fields: { id: scored.id, marks }, insider: admin },
    'POST /evaluation/return': { fields: { id: returned.id, note: 'More' }, insider: admin },
    'POST /evaluation/respond': { fields: { id: published.id } },
  };
};
