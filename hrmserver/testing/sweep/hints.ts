import { sampleChart, samplePdf } from '@/hrmserver/demo/sample-files';
import { sampleSeal } from '@/hrmserver/demo/sample-seal';
import { NOTICE_2026 } from '@/hrmserver/features/calendar/testing/notice';
import { addKind, step } from '@/hrmserver/features/approvals/testing/access-probes';
import { enter, filledForm, PHOTO } from '@/hrmserver/features/onboarding/testing/hiring';
import { chimes } from '@/hrmserver/features/recordings/chimes';
import { COMPANY_NAME_KEY } from '@/lib/contract/configuration';
import { formOf, type Client } from '../client';
import { catchSystemMail } from '../system-mail';
import { PASSWORD } from '../test-server';
import type { Company, Request } from './company';

const FIELD_TYPES = ['text', 'number', 'money', 'date'];

/** What the search for a good request cannot guess. It finds the fields that a hint leaves out. */
export async function prepareHints({ people, probes, server }: Company) {
  const { admin, hr, staff, payroll, manager, finance, newcomer } = people as Record<
    'admin' | 'hr' | 'staff' | 'payroll' | 'manager' | 'finance' | 'newcomer',
    Client
  >;
  const upload = async (who: Client) =>
    (await who.ok('POST /storage', formOf({ 'a.pdf': samplePdf('A') }))).url;
  const [pdf, scan] = [await upload(staff), await upload(admin)];
  const audio = { name: 'a.wav', content: chimes(1) };
  const picture = { name: 'a.png', content: sampleChart([30]) };
  const csv = (content: string) => ({ name: 'a.csv', content });
  const { mp3Storage } = await staff.ok(
    'POST /recordFiles/recordFileUpLoad',
    formOf({ [audio.name]: audio.content }),
  );

  const mail = await catchSystemMail(admin);
  const terms = {
    entityId: 1,
    deptId: 1,
    postId: 1,
    startDate: '2026-04-01',
    endDate: '2029-03-31',
  };
  await hr.ok('POST /entry/invite', { name: 'Sweep', email: 'hire@corp.test', terms });
  const entry = await enter(mail, server.visitor(), 'hire@corp.test');
  const [toSign] = (await hr.ok('GET /contract/page', { kind: 'amendment' })).list;
  const { requestId } = await hr.ok('GET /contract/get', { id: toSign.id });
  for (const who of [hr, admin]) {
    const { taskId } = await who.ok('GET /approval/get', { id: requestId });
    if (taskId) await who.ok('POST /approval/decide', { taskId, action: 'approve' });
  }
  const link = await staff.ok('POST /contract/ownLink', { id: toSign.id });
  await server.visitor().ok('POST /open/contract/code', link);
  const [code] = /\d{6}/.exec(await mail.next('staff@xinghe.example', 'code').finally(mail.stop))!;
  const pass = await server.visitor().ok('POST /open/contract/confirm', { ...link, code });
  const { hash } = await server.visitor().ok('POST /open/contract/read', pass);
  const stroke = Array.from({ length: 30 }, (_, at) => [at * 10, (at % 5) * 20]);
  for (const kind of ['idFront', 'idBack'])
    await server
      .visitor()
      .ok('POST /open/entry/upload', formOf({ 'a.png': PHOTO }, { ...entry, kind }));
  const { version, documents } = await server.visitor().ok('POST /open/entry/detail', entry);
  const form = { ...entry, version, form: filledForm('Sweep', 901), consents: true };

  const columns = FIELD_TYPES.map((type) => ({ key: type, type, label: type }));
  const kindId = await addKind(
    admin,
    [step('one', [manager])],
    [...columns, { key: 'rows', type: 'table', label: 'rows', columns }],
  );
  const row = { text: 'a', number: '1', money: '1', date: '2026-03-10' };
  const request = { kindId, values: { ...row, rows: [row] } };
  const plan = await admin.ok('POST /evaluationPlan/create', {
    ...{ name: 'Sweep', ruleId: 1, userIds: [staff.id], firstDay: '2026-01-01' },
    ...{ lastDay: '2026-02-28', summaryDue: '2026-03-10', reviewDue: '2026-03-20' },
    weights: { self: 0, manager: 100, senior: 0, peer: 0 },
  });
  const { list: toReview } = await finance.ok('GET /approval/page', { view: 'todo' });
  const { list: runs } = await payroll.ok('GET /pay/run/page');
  const { list: orders } = await admin.ok('GET /secondItem/order/page');
  const { list: claims } = await finance.ok('GET /claim/page', { view: 'all', state: 'unpaid' });
  const suggestion = await staff.ok('POST /suggestion/create', {
    boxId: 1,
    title: 'A',
    content: 'B',
    isAnonymous: true,
  });
  const { folderId } = probes['POST /disk/folder']!.fields as { folderId: number };
  const folder = await people.insider!.ok('POST /disk/folder', { folderId, name: 'Shared' });
  const shared = await people.insider!.ok('POST /disk/link', { id: folder.id, days: 1 });
  const meeting = { roomId: 1, startTime: '2026-03-12 12:00:00', endTime: '2026-03-12 13:00:00' };
  const weekly = { ...meeting, repeat: 'weekly', until: '2026-03-19', skipsClashes: true };
  const claimLine = { categoryId: 1, day: '2026-03-01', invoiceNo: '12345678901234567890' };
  const purchase = { category: '办公用品' };
  const ldap = { password: 'sweep', filter: '(uid=*)' };

  const fields: Record<string, object> = {
    'GET /secondItem/form': { itemId: 1 },
    'GET /sysConf/configKey/{key}': { key: COMPANY_NAME_KEY },
    'GET /sysConf/configKeyEncrypt/{key}': { key: COMPANY_NAME_KEY },
    'GET /open/share/{token}': { token: shared.url.split(/[/=]/).at(-1) },
    'GET /sysRole/users': { roleId: 2 },
    'POST /sysRole/addUsers': { roleId: 3, userIds: [newcomer.id] },
    'POST /sysRole/removeUsers': { roleId: 3, userIds: [manager.id] },
    'POST /sysUser/login': { loginName: 'staff', password: PASSWORD },
    'POST /sysUser/changePassword': { oldPassword: PASSWORD, newPassword: 'another long one' },
    'POST /sysDictData': { dictType: 'sys_user_sex' },
    'POST /sysMessage/send': { userIds: [staff.id] },
    'PUT /ldap/settings': ldap,
    'POST /ldap/test': ldap,
    'POST /calendar/import': { year: 2026, text: NOTICE_2026 },
    'POST /approval/preview': request,
    'POST /approval/submit': request,
    'POST /secondItem/apply': { itemId: 1, price: '120' },
    'POST /purchase/apply': purchase,
    'POST /claim/submit': { entityId: 1, lines: [{ ...claimLine, files: [{ url: pdf }] }] },
    'POST /sealUse/inspect': { url: pdf },
    'POST /sealUse/submit': { sealId: 1, url: pdf, spots: [{ page: 1, x: 0.5, y: 0.5 }] },
    'POST /contract/scans': { urls: [scan] },
    'POST /contract/matchScans': { urls: [scan] },
    'POST /recordFiles/create': { recordSrc: mp3Storage.url },
    'POST /meetingRoom/free': meeting,
    'POST /meetingOrder/check': weekly,
    'POST /meetingOrder/create': weekly,
    'POST /contract/ownLink': { id: toSign.id },
    'POST /open/contract/link': link,
    'POST /open/contract/code': link,
    'POST /open/contract/confirm': link,
    'POST /open/contract/read': pass,
    'POST /open/contract/sign': { ...pass, hash, strokes: [stroke] },
    'POST /open/contract/decline': pass,
    'POST /open/entry/removeFile': { ...entry, id: documents[0].id },
    'POST /suggestion/follow': suggestion,
    'POST /contract/end': { id: 2, lastDay: '2026-03-10' },
    'POST /secondItem/order/pay': { id: orders.find(({ state }: any) => state === 'approved')?.id },
    'POST /claimBatch/create': { ids: claims.map(({ id }: any) => id).slice(0, 1) },
    'POST /open/entry/link': entry,
    'POST /open/entry/sendCode': entry,
    'POST /open/entry/login': entry,
    'POST /open/entry/detail': entry,
    'POST /open/entry/draft': form,
    'POST /open/entry/submit': form,
    'POST /open/entry/upload': entry,
    'PUT /trainee/editDays': { reason: 'sweep' },
    'POST /jobChange/transfer': { userId: staff.id, deptId: 1 },
    'POST /job/candidate/create': { email: 'sweep@corp.test' },
    'PUT /job/candidate/update': { email: 'sweep@corp.test' },
    'POST /job/round/save': { candidateId: 9, id: undefined },
    'POST /evaluationRule/create': { name: 'sweep' },
    'PUT /evaluationPlan/update': await admin.ok('GET /evaluationPlan/get', plan),
    'POST /evaluationPlan/move': { ...plan, version: 1, state: 'open' },
    'POST /evaluationPlan/addPerson': { planId: 2, userId: newcomer.id },
    'POST /pay/taxTable/create': { year: 2040, bands: [{ above: '0', rate: '3' }] },
    'POST /pay/scheme/create': { name: 'sweep', lines: [{ itemId: 1, formula: '1' }] },
    'POST /pay/scheme-user/scheme/{schemeId}': { schemeId: 1, userIds: [newcomer.id] },
    'POST /pay/run/create': { entityId: 2, month: '2026-03' },
    'POST /pay/run/import': { id: runs[0].id },
    'POST /noticeGroup/create': { wxToken: '693a91f6-7aaa-4bc4-97a0-0ec2sifa5aaa' },
  };
  const hints: Record<string, Partial<Request>> = {
    'POST /claim/review': { who: finance, fields: { taskId: toReview[0]?.taskId } },
    'POST /sysUser/avatar': { file: picture },
    'POST /file/upload': { file: picture },
    'POST /seal/picture': { file: { name: 'a.png', content: await sampleSeal('示例', '') } },
    'POST /open/entry/upload': { file: picture },
    'POST /recordFiles/recordFileUpLoad': { file: audio },
    'POST /moduleTab/importEml': { file: { name: 'a.eml', content: 'Subject: a\r\n\r\nb' } },
    'POST /sysUser/import': { file: csv('Login name,Name\nsweep,Sweep') },
    'POST /leave/balance/import': { file: csv('Login name,Days left\nstaff,3') },
    'POST /contract/import': {
      file: csv('Staff number or login name,First day,Last day\nnewcomer,2026-01-01,2026-12-31'),
    },
    'POST /pay/salary/import': { file: csv('Login name,From,Wage\nstaff,2026-05-01,9000') },
    'POST /pay/deduction/import': {
      file: csv('Login name,Deduction,Amount,From month\nstaff,rent,1500,2026-05'),
    },
    'POST /pay/taxYear/import': {
      file: csv('Login name,Year,Last month,Income,Tax withheld\nstaff,2027,1,9000,0'),
    },
    'POST /pay/run/import': { file: csv('Login name,Note\nstaff,sweep') },
  };
  for (const [name, some] of Object.entries(fields)) hints[name] = { ...hints[name], fields: some };
  return hints;
}
