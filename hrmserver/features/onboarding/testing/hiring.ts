import { sampleChart } from '@/hrmserver/demo/sample-files';
import { formOf, type Client } from '@/hrmserver/testing/client';
import type { SystemMail } from '@/hrmserver/testing/system-mail';
import { idCheckCharacter } from '@/lib/common/personal-numbers';

export const PHOTO = sampleChart([30, 60]);

export function idNumberOf(serial: number) {
  const start = `99000019950618${String(serial).padStart(3, '0')}`;
  return start + idCheckCharacter(start);
}

export const filledForm = (name: string, serial: number) => ({
  name,
  mobile: '+86 199 0000 0001',
  idType: 'resident',
  idNumber: idNumberOf(serial),
  sex: '0',
  birthDate: '1995-06-18',
  address: '示例路 1 号',
  careerStartDate: '2014-07-01',
  emergencyName: '张示例',
  emergencyPhone: '19900000002',
  bankAccount: '6200 0000 0000 0005',
  education: [{ school: '示例大学', degree: 'bachelor' }],
  jobs: [{ employer: '示例公司', startDate: '2014-07-01' }],
});

export const tokenIn = (mail: string) => /token=([\w-]+)/.exec(mail)![1]!;

export async function codeFor(mail: SystemMail, visitor: Client, address: string, token: string) {
  await visitor.ok('POST /open/entry/sendCode', { token });
  return /code is (\d{6})/.exec(await mail.next(address, 'Your code'))![1]!;
}

/** Follows the next link and its code, as the new hire would. */
export async function enter(mail: SystemMail, visitor: Client, address: string) {
  const token = tokenIn(await mail.next(address, 'your joining form'));
  const code = await codeFor(mail, visitor, address, token);
  return {
    token,
    key: (await visitor.ok('POST /open/entry/login', { token, code })).key as string,
  };
}

/** A department, a post and a legal entity, and terms that name them. */
export async function makeTerms(admin: Client, name: string) {
  const add = async (path: string) =>
    (await admin.ok(`POST ${path}/create`, { name })).id as number;
  return {
    deptId: await add('/sysDept'),
    postId: await add('/sysPost'),
    entityId: await add('/sysLegalEntity'),
    startDate: '2026-03-02',
    endDate: '2029-03-01',
    probationMonths: 3,
    wage: '20000',
    probationWage: '16000',
  };
}

export async function sendForm(visitor: Client, key: string, form: object) {
  const { version, documents } = await visitor.ok('POST /open/entry/detail', { key });
  for (const kind of documents.length > 0 ? [] : ['idFront', 'idBack'])
    await visitor.ok('POST /open/entry/upload', formOf({ 'IMG_1.png': PHOTO }, { key, kind }));
  await visitor.ok('POST /open/entry/submit', { key, version, form, consents: true });
}
