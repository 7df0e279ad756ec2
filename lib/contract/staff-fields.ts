import * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { plainNumber, readMobile } from '@/lib/common/personal-numbers';
import { accountForm } from './accounts';
import {
  day,
  id,
  integer,
  line,
  optionalDay,
  optionalMailAddress,
  requiredLine,
  rule,
} from './fields';

export const MAX_STAFF_FILES = 50;

export const RESIDENT_ID = 'resident';

/** The dictionaries that word coded fields. */
export const STAFF_DICTIONARIES = {
  employmentType: 'staff_employment_type',
  sex: 'sys_user_sex',
  idType: 'staff_id_type',
  birthdayType: 'staff_birthday_type',
  degree: 'staff_degree',
  status: 'staff_status',
  leaveReason: 'staff_leave_reason',
} as const;

const mobile = line(30)
  .refine(
    (value) => value === '' || readMobile(value) !== undefined,
    rule({
      zh: '应为 11 位手机号；境外号码请以 + 和国家代码开头',
      en: 'Must be 11 digits, or begin with + and a country code',
    }),
  )
  .transform((value) => readMobile(value) ?? '');

const personalNumber = line(50)
  .transform(plainNumber)
  .refine(
    (value) => /^([A-Z\d()]{5,34})?$/.test(value),
    rule({ zh: '应为 5 至 34 位数字或字母', en: 'Must be 5 to 34 digits or letters' }),
  );

export const schooling = z.object({
  school: requiredLine(100),
  major: line(100).default(''),
  degree: line(50).default(''),
  graduationDate: optionalDay.default(''),
});

export const child = z.object({ name: requiredLine(64), birthDate: day });

/** Seen by whoever may list the person, such as their manager. */
export const jobFields = z.object({
  name: accountForm.shape.name,
  loginName: accountForm.shape.loginName,
  staffNo: line(32),
  email: optionalMailAddress.unwrap(),
  mobile,
  officePhone: line(30),
  deptId: id.nullable(),
  managerId: id.nullable(),
  postId: id.nullable(),
  rankId: id.nullable(),
  entityId: id.nullable(),
  employmentType: line(50),
  workplace: line(50),
  hireDate: optionalDay,
  careerStartDate: optionalDay,
});

/** Seen by the person, and by holders of the permission for private details. */
export const privateFields = z.object({
  sex: line(50),
  idType: line(50),
  idNumber: personalNumber,
  birthDate: optionalDay,
  birthdayType: z.enum(['solar', 'lunar']),
  /** Of the birthday as it is kept. One in a leap month is kept in the ordinary month. */
  lunarMonth: integer(1, 12).nullable(),
  lunarDay: integer(1, 30).nullable(),
  personalEmail: optionalMailAddress.unwrap(),
  address: line(200),
  emergencyName: line(64),
  emergencyRelation: line(20),
  emergencyPhone: line(30),
  bankName: line(100),
  bankAccount: personalNumber,
  education: z.array(schooling).max(10),
  children: z.array(child).max(20),
  /** The addresses of the record's files. */
  files: z.array(line(2000)).max(MAX_STAFF_FILES),
});

export const staffFields = jobFields.extend(privateFields.shape);

export type StaffField = keyof z.output<typeof staffFields>;

/** What people may change in their own record. */
export const ownFields = staffFields.pick({
  mobile: true,
  officePhone: true,
  personalEmail: true,
  address: true,
  birthdayType: true,
  lunarMonth: true,
  lunarDay: true,
  emergencyName: true,
  emergencyRelation: true,
  emergencyPhone: true,
});

/** For forms, the history, the audit log and the headings of sheets. */
export const STAFF_LABELS = {
  name: { zh: '姓名', en: 'Name' },
  loginName: { zh: '登录名', en: 'Login name' },
  staffNo: { zh: '工号', en: 'Staff number' },
  email: { zh: '邮箱', en: 'Email' },
  mobile: { zh: '手机号', en: 'Mobile' },
  officePhone: { zh: '办公电话', en: 'Office phone' },
  deptId: { zh: '部门', en: 'Department' },
  managerId: { zh: '直属上级', en: 'Manager' },
  postId: { zh: '岗位', en: 'Post' },
  rankId: { zh: '职级', en: 'Rank' },
  entityId: { zh: '法人主体', en: 'Legal entity' },
  employmentType: { zh: '用工类型', en: 'Employment type' },
  workplace: { zh: '工作地点', en: 'Workplace' },
  hireDate: { zh: '入职日期', en: 'Hire date' },
  careerStartDate: { zh: '参加工作日期', en: 'Career start' },
  sex: { zh: '性别', en: 'Sex' },
  idType: { zh: '证件类型', en: 'ID type' },
  idNumber: { zh: '证件号码', en: 'ID number' },
  birthDate: { zh: '出生日期', en: 'Date of birth' },
  birthdayType: { zh: '生日历法', en: 'Birthday calendar' },
  lunarMonth: { zh: '农历月', en: 'Lunar month' },
  lunarDay: { zh: '农历日', en: 'Lunar day' },
  personalEmail: { zh: '个人邮箱', en: 'Personal email' },
  address: { zh: '住址', en: 'Home address' },
  emergencyName: { zh: '紧急联系人', en: 'Emergency contact' },
  emergencyRelation: { zh: '与本人关系', en: 'Relationship' },
  emergencyPhone: { zh: '紧急联系电话', en: 'Emergency phone' },
  bankName: { zh: '开户行', en: 'Bank' },
  bankAccount: { zh: '银行账号', en: 'Account number' },
  education: { zh: '教育经历', en: 'Education' },
  children: { zh: '子女', en: 'Children' },
  files: { zh: '档案附件', en: 'Files' },
  leaveDate: { zh: '离职日期', en: 'Leaving date' },
  leaveReason: { zh: '离职原因', en: 'Reason for leaving' },
} satisfies Record<StaffField | 'leaveDate' | 'leaveReason', Text>;
