import { sampleSeal } from '@/hrmserver/demo/sample-seal';
import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { formOf } from '@/hrmserver/testing/client';
import { draft } from './steps';

export const contractProbes: AccessProbes = async (admin, insider) => {
  const { id: entityId } = await admin.ok('POST /sysLegalEntity/create', { name: '合同主体' });
  const seal = { name: '证明章', kind: 'hr', keeperIds: [admin.id], widthMm: 40, heightMm: 40 };
  const { id: sealId } = await admin.ok('POST /seal/create', seal);
  await admin.ok(
    'POST /seal/picture',
    formOf({ 'a.png': await sampleSeal('示例', '') }, { id: String(sealId) }),
  );
  const template = { name: '简单证明', kind: 'employment', html: '<p>{{name}}{{seal}}</p>' };
  const { id: templateId } = await admin.ok('POST /contractTemplate/save', template);
  const certificate = () =>
    draft(insider, { kind: 'employment' }, { entityId, sealId, templateId });
  const [kept, sent, spare, approved] = [
    await certificate(),
    await certificate(),
    await certificate(),
    await certificate(),
  ];
  const { requestId } = await insider.ok('POST /contract/submit', { id: approved });
  const read = () => admin.ok('GET /approval/get', { id: requestId });
  const moved = { taskId: (await read()).openTasks[0].id, userId: admin.id, comment: 'To me' };
  await admin.ok('POST /approval/manage', { id: requestId, ...moved });
  const { taskId } = await read();
  await admin.ok('POST /approval/decide', { taskId, action: 'approve' });
  const { values } = await insider.ok('GET /contract/form', { id: kept });
  const byHr = (fields: object) => ({ fields, isOpenToHr: true });
  return {
    'GET /contract/get': byHr({ id: kept }),
    'GET /contract/form': byHr({ id: kept }),
    'GET /contract/preview': byHr({ id: kept }),
    'POST /contract/save': byHr({ ...values, version: undefined }),
    'POST /contract/submit': byHr({ id: sent }),
    'POST /contract/delete': byHr({ id: spare }),
    'POST /contract/seal': { fields: { id: approved }, insider: admin },
  };
};
