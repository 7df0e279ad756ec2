import type { ImportTemplate, TemplateColumn } from '@/hrmserver/platform/imports/template';
import type { Text } from '@/lib/common/locale';
import { privateFields, STAFF_DICTIONARIES, STAFF_LABELS } from '@/lib/contract/staff-fields';
import type { StaffValues } from '../staff/values';

/** Education and children are lists, which a cell can't hold. */
export type Field = Exclude<keyof StaffValues, 'education' | 'children'>;
export type ColumnKey = Field | 'head';

export const CODED_FIELDS = ['employmentType', 'sex', 'idType', 'birthdayType'] as const;
export type CodedField = (typeof CODED_FIELDS)[number];

export function isCoded(key: ColumnKey): key is CodedField {
  return key in STAFF_DICTIONARIES;
}

export function isPrivate(key: ColumnKey): boolean {
  return key in privateFields.shape;
}

function column(key: Field, width: number, aliases = '', note?: Text): TemplateColumn<ColumnKey> {
  return {
    key,
    title: STAFF_LABELS[key],
    width,
    aliases: aliases.split('|').filter(Boolean),
    note,
  };
}

const DATE = {
  zh: '如 2020-09-14、2020/9/14 或 2020年9月14日',
  en: 'Such as 2020-09-14 or 2020/9/14',
};
const LISTED = { zh: '名称；不存在时自动新建', en: 'Its name. One that is missing is added' };
const NUMBER = {
  zh: '单元格须为文本格式。导出文件中带 * 的号码表示保持不变',
  en: 'The cell must be text. A number masked with * in an export stays as it is',
};

/** Of the template, the import and the export alike. */
export const STAFF_COLUMNS: TemplateColumn<ColumnKey>[] = [
  {
    ...column('loginName', 16, '登录账号|登陆名|用户名|账号|帐号|login|username', {
      zh: '必填。已有的登录名会更新该员工，留空的单元格保持原值；否则新增员工',
      en: 'Required. A known one updates that person, and an empty cell keeps what is there. Any other adds a person',
    }),
    required: true,
  },
  { ...column('name', 14, '员工姓名|full name|employee name'), required: true },
  column(
    'staffNo',
    12,
    '员工编号|员工工号|员工号|employee number|employee no|employee id|staff id',
  ),
  column('email', 26, '电子邮箱|电子邮件|工作邮箱|公司邮箱|邮箱地址|mail|email address|work email'),
  column(
    'mobile',
    15,
    '手机|手机号码|移动电话|联系电话|phone|mobile number|mobile phone|phone number',
    {
      zh: '11 位手机号；境外号码以 + 和国家代码开头',
      en: '11 digits, or + and a country code',
    },
  ),
  {
    ...column(
      'idNumber',
      22,
      '证件号码|证件号|身份证|身份证号码|id card|id card number|id no|national id',
      NUMBER,
    ),
    title: { zh: '身份证号', en: STAFF_LABELS.idNumber.en },
  },
  column(
    'hireDate',
    13,
    '入职时间|到岗日期|start date|join date|date of joining|date of hire',
    DATE,
  ),
  column('deptId', 30, '所属部门|所在部门|部门名称|部门路径|dept', {
    zh: '完整路径，如 公司/研发中心/平台组，或不重名的部门名称；不存在时自动新建',
    en: 'A path such as Company/Research/Platform, or a name that only one department has. One that is missing is added',
  }),
  {
    key: 'head',
    title: { zh: '部门负责人', en: 'Department head' },
    aliases: ['是否部门负责人', '是否负责人', '负责人', 'head'],
    width: 16,
    note: {
      zh: '本人是所在部门的负责人时填“是”；也可以像直属上级那样填写负责人',
      en: '“Yes” if they head their department. Or name its head, as for a manager',
    },
  },
  column('managerId', 20, '上级|直接上级|直属领导|汇报对象|reports to|line manager', {
    zh: '登录名、工号或不重名的姓名；可以是本文件中的人',
    en: 'A login name, a staff number or a name that only one person has. They may be in this file',
  }),
  column('postId', 16, '职位|职务|岗位名称|job title|position', LISTED),
  column('rankId', 10, '级别|grade', LISTED),
  column('entityId', 24, '合同主体|签约主体', LISTED),
  column('employmentType', 16, '员工类型|用工形式', {
    zh: '字典中的名称，如 正式、试用、实习、劳务',
    en: 'As in its dictionary, such as Regular or Intern',
  }),
  column('workplace', 12, '办公地点|location'),
  column('officePhone', 16, '座机'),
  column('careerStartDate', 14, '参加工作时间', DATE),
  column('sex', 8, 'gender', {
    zh: '留空时，性别和出生日期取自身份证号',
    en: 'If they are empty, a resident ID gives the sex and the date of birth',
  }),
  column('idType', 14, '', {
    zh: '留空即居民身份证；其他如 护照',
    en: 'A resident ID unless it says otherwise, such as Passport',
  }),
  column('birthDate', 13, '出生年月日|dob', DATE),
  column('birthdayType', 16, '', {
    zh: '公历或农历；农历须填写农历月（1–12）和农历日（1–30）',
    en: 'Solar or Lunar. A lunar one needs its month (1–12) and day (1–30)',
  }),
  column('lunarMonth', 12),
  column('lunarDay', 12),
  column('personalEmail', 26),
  column('address', 30, '家庭住址|现住址|地址'),
  column('emergencyName', 18),
  column('emergencyRelation', 14),
  column('emergencyPhone', 18, '紧急联系人电话'),
  column('bankName', 20, '开户银行'),
  column('bankAccount', 24, '银行卡号|工资卡号', NUMBER),
];

export const staffTemplate: ImportTemplate = {
  name: { zh: '员工导入模板', en: 'Staff import template' },
  columns: STAFF_COLUMNS,
};
