import { isDeepStrictEqual } from 'node:util';
import type { Text } from '@/lib/common/locale';
import { readResidentId } from '@/lib/common/personal-numbers';
import { RESIDENT_ID } from '@/lib/contract/staff-fields';
import { VALUE_NAMES, type StaffValues } from './values';

type Name = keyof StaffValues;

export function changedNames(before: StaffValues, after: StaffValues): Name[] {
  return VALUE_NAMES.filter((name) => !isDeepStrictEqual(before[name], after[name]));
}

/** Applies what was given. A new resident ID fills in the sex and date of birth if they are empty. */
export function withChanges(before: StaffValues, given: Partial<StaffValues>): StaffValues {
  const named = VALUE_NAMES.filter((name) => given[name] !== undefined);
  const after: StaffValues = {
    ...before,
    ...Object.fromEntries(named.map((name) => [name, given[name]])),
  };
  if (after.idNumber && !after.idType) after.idType = RESIDENT_ID;
  const isNewId = after.idType === RESIDENT_ID && after.idNumber !== before.idNumber;
  const told = isNewId ? readResidentId(after.idNumber) : undefined;
  if (told) {
    after.birthDate ||= told.birthDate;
    after.sex ||= told.isMale ? '0' : '1';
  }
  return after.birthdayType === 'solar' ? { ...after, lunarMonth: null, lunarDay: null } : after;
}

interface Context {
  today: string;
  /** '' unless they have left or are leaving. */
  leaveDate: string;
}

interface Rule {
  field: Name;
  isBroken: (values: StaffValues, context: Context) => boolean;
  text: Text;
}

const isBefore = (one: string, other: string): boolean => one !== '' && other !== '' && one < other;

const RULES: Rule[] = [
  {
    field: 'idNumber',
    isBroken: ({ idType, idNumber }) =>
      idType === RESIDENT_ID && idNumber !== '' && !readResidentId(idNumber),
    text: {
      zh: '身份证号有误：应为 18 位，且出生日期和校验位正确',
      en: 'Not a resident ID: it has 18 characters, a real date of birth and a check digit',
    },
  },
  {
    field: 'birthDate',
    isBroken: ({ birthDate }, { today }) => isBefore(today, birthDate),
    text: { zh: '出生日期不能晚于今天', en: "The date of birth can't be in the future" },
  },
  {
    field: 'hireDate',
    isBroken: ({ hireDate, birthDate }) => isBefore(hireDate, birthDate),
    text: { zh: '入职日期不能早于出生日期', en: "The hire date can't be before the date of birth" },
  },
  {
    field: 'hireDate',
    isBroken: ({ hireDate }, { leaveDate }) => isBefore(leaveDate, hireDate),
    text: { zh: '入职日期不能晚于离职日期', en: "The hire date can't be after the leaving date" },
  },
  {
    field: 'careerStartDate',
    isBroken: ({ careerStartDate, hireDate }) => isBefore(hireDate, careerStartDate),
    text: {
      zh: '参加工作日期不能晚于入职日期',
      en: "The career start can't be after the hire date",
    },
  },
  {
    field: 'lunarMonth',
    isBroken: ({ birthdayType, lunarMonth, lunarDay }) =>
      birthdayType === 'lunar' && !(lunarMonth && lunarDay),
    text: { zh: '请选择农历生日的月和日', en: 'Choose the month and day of the lunar birthday' },
  },
];

/** What is wrong with a record in itself, without looking anything up. */
export function faultsIn(values: StaffValues, context: Context): { field: Name; text: Text }[] {
  return RULES.filter(({ isBroken }) => isBroken(values, context));
}
