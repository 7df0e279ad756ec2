import type { BuiltInDictionary } from '@/hrmserver/platform/dictionaries/install';
import { RESIDENT_ID, STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';

type Entry = BuiltInDictionary['entries'][number];

function entry(value: string, zh: string, en: string, listClass?: Entry['listClass']): Entry {
  return { value, label: { zh, en }, listClass };
}

export const staffDictionaries: BuiltInDictionary[] = [
  {
    type: STAFF_DICTIONARIES.status,
    name: { zh: '员工状态', en: 'Staff status' },
    entries: [
      entry('active', '在职', 'Active', 'success'),
      entry('pending', '待入职', 'Joining', 'primary'),
      entry('leaving', '待离职', 'Leaving', 'warning'),
      entry('left', '已离职', 'Left', 'info'),
    ],
  },
  {
    type: STAFF_DICTIONARIES.employmentType,
    name: { zh: '用工类型', en: 'Employment type' },
    entries: [
      entry('regular', '正式', 'Regular'),
      entry('probation', '试用', 'On probation'),
      entry('intern', '实习', 'Intern'),
      entry('contractor', '劳务', 'Contractor'),
    ],
  },
  {
    type: STAFF_DICTIONARIES.idType,
    name: { zh: '证件类型', en: 'ID type' },
    entries: [
      entry(RESIDENT_ID, '居民身份证', 'Resident ID'),
      entry('passport', '护照', 'Passport'),
      entry('hkMacao', '港澳居民来往内地通行证', 'Permit for Hong Kong and Macao residents'),
      entry('taiwan', '台湾居民来往大陆通行证', 'Permit for Taiwan residents'),
      entry('other', '其他', 'Other'),
    ],
  },
  {
    type: STAFF_DICTIONARIES.birthdayType,
    name: { zh: '生日历法', en: 'Birthday calendar' },
    entries: [entry('solar', '公历', 'Solar'), entry('lunar', '农历', 'Lunar')],
  },
  {
    type: STAFF_DICTIONARIES.degree,
    name: { zh: '学历', en: 'Level of education' },
    entries: [
      entry('secondary', '高中或中专', 'Secondary'),
      entry('associate', '大专', 'Associate'),
      entry('bachelor', '本科', "Bachelor's"),
      entry('master', '硕士', "Master's"),
      entry('doctor', '博士', 'Doctorate'),
    ],
  },
  {
    type: STAFF_DICTIONARIES.leaveReason,
    name: { zh: '离职原因', en: 'Reason for leaving' },
    entries: [
      entry('resigned', '主动辞职', 'Resigned'),
      entry('agreed', '协商解除', 'By agreement'),
      entry('expired', '合同到期', 'Contract ended'),
      entry('dismissed', '公司解除', 'Dismissed'),
      entry('retired', '退休', 'Retired'),
      entry('other', '其他', 'Other'),
    ],
  },
];
