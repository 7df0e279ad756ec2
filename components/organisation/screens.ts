import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const members = { zh: '分配人员', en: 'Assign people' };

const screens: Screen[] = [
  {
    path: '/organization/directory',
    component: dynamic(() => import('./directory/directory').then((module) => module.Directory)),
  },
  {
    path: '/organization/chart',
    component: dynamic(() => import('./directory/org-chart').then((module) => module.OrgChart)),
  },
  {
    path: '/organization/staff',
    component: dynamic(() => import('./staff/staff-list').then((module) => module.StaffList)),
  },
  {
    path: '/organization/report',
    component: dynamic(() => import('./reports/headcount').then((module) => module.Headcount)),
  },
  {
    path: '/organization/dept',
    component: dynamic(() =>
      import('./set-up/department-list').then((module) => module.DepartmentList),
    ),
  },
  {
    path: '/organization/post',
    component: dynamic(() => import('./set-up/catalogue-list').then((module) => module.PostList)),
  },
  {
    path: '/organization/rank',
    component: dynamic(() => import('./set-up/catalogue-list').then((module) => module.RankList)),
  },
  {
    path: '/organization/entity',
    component: dynamic(() => import('./set-up/catalogue-list').then((module) => module.EntityList)),
  },
  {
    path: '/system/ldap',
    component: dynamic(() => import('./ldap/ldap-sync').then((module) => module.LdapSync)),
  },
  {
    path: '/organization/staff/detail/{userId}',
    access: 'signedIn',
    activeMenu: '/organization/staff',
    title: { zh: '员工档案', en: 'Staff record' },
    component: dynamic(() =>
      import('./record/record-screens').then((module) => module.StaffDetail),
    ),
  },
  {
    path: '/organization/staff/profile',
    aliases: ['/organization/staff/profile/{tab}'],
    tabQuery: ['userId'],
    access: 'signedIn',
    isSearchable: true,
    title: { zh: '我的档案', en: 'My record' },
    component: dynamic(() =>
      import('./record/record-screens').then((module) => module.StaffProfile),
    ),
  },
  {
    path: '/organization/staff/info',
    access: 'signedIn',
    title: { zh: '个人中心', en: 'Personal centre' },
    component: dynamic(() =>
      import('./personal/personal-centre').then((module) => module.PersonalCentre),
    ),
  },
  {
    path: '/system/dept-user/dept/{deptId}',
    access: 'signedIn',
    activeMenu: '/organization/dept',
    title: members,
    component: dynamic(() => import('./set-up/members').then((module) => module.DepartmentMembers)),
  },
  {
    path: '/system/post-user/post/{postId}',
    access: 'signedIn',
    activeMenu: '/organization/post',
    title: members,
    component: dynamic(() => import('./set-up/members').then((module) => module.PostMembers)),
  },
  {
    path: '/organization/rank-user/rank/{rankId}',
    access: 'signedIn',
    activeMenu: '/organization/rank',
    title: members,
    component: dynamic(() => import('./set-up/members').then((module) => module.RankMembers)),
  },
  {
    path: '/organization/entity-user/entity/{entityId}',
    access: 'signedIn',
    activeMenu: '/organization/entity',
    title: members,
    component: dynamic(() => import('./set-up/members').then((module) => module.EntityMembers)),
  },
];

export const organisationScreens = screens.map((screen): Screen => ({
  ...screen,
  bundledOnly: true,
}));
