import type { Call } from '@/lib/contract/call';
import { findPeople, listDepartments } from '@/lib/contract/directory';
import {
  entityCalls,
  findColleagues,
  getColleague,
  getOrganisation,
  postCalls,
  rankCalls,
} from '@/lib/contract/organisation';
import { getStaff, getStaffHistory, listStaff } from '@/lib/contract/staff';
import { getHeadcountReport } from '@/lib/contract/staff-reports';

export const CATALOGUE_CALLS = { postId: postCalls, rankId: rankCalls, entityId: entityCalls };

export type CatalogueField = keyof typeof CATALOGUE_CALLS;

/** Names and counts are shown across all of these, so any change refreshes them together. */
export const ORGANISATION_CALLS: Call[] = [
  listStaff,
  getStaff,
  getStaffHistory,
  getHeadcountReport,
  getOrganisation,
  listDepartments,
  findColleagues,
  getColleague,
  findPeople,
  ...Object.values(CATALOGUE_CALLS).flatMap(({ page, options }) => [page, options]),
];

export const recordAddress = (id: string): string => `/organization/staff/detail/${id}`;

export const MEMBERS_PATHS = {
  deptId: '/system/dept-user/dept',
  postId: '/system/post-user/post',
  rankId: '/organization/rank-user/rank',
  entityId: '/organization/entity-user/entity',
};
