import type { Read } from '@/lib/contract/call';
import type { staffRecord } from '@/lib/contract/staff';
import { ownFields, privateFields, type StaffField } from '@/lib/contract/staff-fields';

export type StaffRecord = Read<typeof staffRecord>;

export const SECTIONS = {
  job: [
    'name',
    'staffNo',
    'deptId',
    'managerId',
    'postId',
    'rankId',
    'entityId',
    'employmentType',
    'workplace',
    'hireDate',
    'careerStartDate',
  ],
  contact: ['loginName', 'email', 'mobile', 'officePhone'],
  identity: ['idType', 'idNumber', 'sex', 'birthDate', 'birthdayType', 'lunarMonth', 'lunarDay'],
  home: ['personalEmail', 'address', 'emergencyName', 'emergencyRelation', 'emergencyPhone'],
  bank: ['bankName', 'bankAccount'],
} satisfies Record<string, StaffField[]>;

export type Section = keyof typeof SECTIONS;

/** Whether the reader may change the field as HR does, rather than as its owner. */
function isManaged({ actions }: StaffRecord, name: StaffField): boolean {
  if (name === 'loginName' || name === 'email') return actions.includes('editAccount');
  return actions.includes(name in privateFields.shape ? 'editPrivate' : 'edit');
}

export function isEditable(record: StaffRecord, name: StaffField): boolean {
  return isManaged(record, name) || (record.actions.includes('editOwn') && name in ownFields.shape);
}

export function valueIn(record: StaffRecord, name: StaffField): unknown {
  return { ...record.details, ...record }[name];
}
