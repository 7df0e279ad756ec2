import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const rightsScreens: Screen[] = [
  {
    path: '/system/role',
    bundledOnly: true,
    component: dynamic(() => import('./roles/role-list').then((module) => module.RoleList)),
  },
  {
    path: '/system/role-auth/user/{roleId}',
    bundledOnly: true,
    access: 'signedIn',
    activeMenu: '/system/role',
    title: { zh: '分配用户', en: 'Assign people' },
    component: dynamic(() => import('./roles/role-holders').then((module) => module.RoleHolders)),
  },
  {
    path: '/system/user-auth/role/{userId}',
    bundledOnly: true,
    access: 'signedIn',
    activeMenu: '/system/user',
    title: { zh: '分配角色', en: 'Assign roles' },
    component: dynamic(() => import('./roles/user-roles').then((module) => module.UserRoles)),
  },
  {
    path: '/system/menu',
    bundledOnly: true,
    component: dynamic(() => import('./menus/menu-list').then((module) => module.MenuList)),
  },
  {
    path: '/system/rights',
    bundledOnly: true,
    component: dynamic(() => import('./why/rights').then((module) => module.Rights)),
  },
];
