import * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { readResidentId } from '@/lib/common/personal-numbers';
import { day, line, optionalDay, requiredLine, rule } from './fields';
import { RESIDENT_ID, staffFields } from './staff-fields';

export const MOST_DOCUMENTS = 20;
export const MOST_JOBS = 20;

export const DOCUMENT_KINDS = ['idFront', 'idBack', 'diploma', 'bankCard', 'other'] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

export const DOCUMENT_NAMES: Record<DocumentKind, Text> = {
  idFront: { zh: '证件人像面', en: 'ID, the side with the photo' },
  idBack: { zh: '身份证国徽面', en: 'Resident ID, the other side' },
  diploma: { zh: '学历证明', en: 'Diploma' },
  bankCard: { zh: '银行卡', en: 'Bank card' },
  other: { zh: '其他材料', en: 'Anything else' },
};

export function requiredDocuments(idType: string): DocumentKind[] {
  return idType === RESIDENT_ID ? ['idFront', 'idBack'] : ['idFront'];
}

const typed = z.string().max(300).default('');

/** Whatever has been typed so far, right or not. */
export const entryDraft = z.object({
  name: typed,
  mobile: typed,
  idType: typed,
  idNumber: typed,
  sex: typed,
  birthDate: typed,
  address: typed,
  careerStartDate: typed,
  emergencyName: typed,
  emergencyRelation: typed,
  emergencyPhone: typed,
  bankName: typed,
  bankAccount: typed,
  education: z
    .array(z.object({ school: typed, major: typed, degree: typed, graduationDate: typed }))
    .max(10)
    .default([]),
  jobs: z
    .array(z.object({ employer: typed, title: typed, startDate: typed, endDate: typed }))
    .max(MOST_JOBS)
    .default([]),
  children: z
    .array(z.object({ name: typed, birthDate: typed }))
    .max(20)
    .default([]),
});

export type EntryDraft = z.output<typeof entryDraft>;

const job = z
  .object({
    employer: requiredLine(100),
    title: line(100).default(''),
    startDate: day,
    endDate: optionalDay.default(''),
  })
  .refine(({ startDate, endDate }) => endDate === '' || endDate >= startDate, {
    ...rule({ zh: '不能早于开始日期', en: "Can't be before the start" }),
    path: ['endDate'],
  });

const { shape } = staffFields;
const filled = <Field extends z.ZodType<string, string>>(
  field: Field,
): z.ZodPipe<z.ZodString, Field> => requiredLine(300).pipe(field);

/** The draft, once it is complete and right. */
export const entryForm = z
  .object({
    name: shape.name,
    mobile: filled(shape.mobile),
    idType: filled(shape.idType),
    idNumber: filled(shape.idNumber),
    sex: filled(shape.sex),
    birthDate: day,
    address: filled(shape.address),
    careerStartDate: optionalDay.default(''),
    emergencyName: filled(shape.emergencyName),
    emergencyRelation: shape.emergencyRelation.default(''),
    emergencyPhone: filled(shape.emergencyPhone),
    bankName: shape.bankName.default(''),
    bankAccount: shape.bankAccount.default(''),
    education: shape.education.default([]),
    jobs: z.array(job).max(MOST_JOBS).default([]),
    children: shape.children.default([]),
  })
  .refine(
    ({ idType, idNumber }) => idType !== RESIDENT_ID || !idNumber || readResidentId(idNumber),
    {
      ...rule({
        zh: '身份证号有误：应为 18 位，且出生日期和校验位正确',
        en: 'Not a resident ID: it has 18 characters, a real date of birth and a check digit',
      }),
      path: ['idNumber'],
    },
  )
  .refine(
    ({ idType, idNumber, birthDate }) =>
      idType !== RESIDENT_ID || (readResidentId(idNumber)?.birthDate ?? birthDate) === birthDate,
    {
      ...rule({ zh: '与身份证号中的出生日期不一致', en: 'Is not the date in the ID number' }),
      path: ['birthDate'],
    },
  );
