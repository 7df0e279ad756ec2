import { createContext, use, type ReactNode } from 'react';
import { isOffered, mayTry } from '@/lib/client/availability';
import { hasPermission, hasRole } from '@/lib/common/permissions';
import type { Call, Read } from '@/lib/contract/call';
import type { currentUser } from '@/lib/contract/session';

export type User = Read<typeof currentUser>;

export const UserContext = createContext<User | undefined>(undefined);

export function useUser(): User {
  const user = use(UserContext);
  if (!user) throw new Error('useUser works only inside the console');
  return user;
}

/** Whether the server has a call and the user holds the permission that it declares. */
export function useMayCall(): (call: Call) => boolean {
  const user = useUser();
  return ({ access, ...call }) =>
    isOffered(call) && (access.kind !== 'permission' || mayTry(user, access.permission));
}

/** Leaves its children out unless the user has one of the roles. The server still decides. */
export function RoleGuard(props: { roles: string[]; children: ReactNode }): ReactNode {
  return hasRole(useUser(), props.roles) ? props.children : null;
}

export function PermissionGuard(props: { permissions: string[]; children: ReactNode }): ReactNode {
  return hasPermission(useUser(), props.permissions) ? props.children : null;
}

/** For a control that makes one call, so that the contract alone says who sees it. */
export function CallGuard(props: { call: Call; children: ReactNode }): ReactNode {
  return useMayCall()(props.call) ? props.children : null;
}
