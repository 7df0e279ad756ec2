import type { Rights } from '@/lib/common/permissions';
import type { HeldRole } from '../access/roles';

/** The person behind a call, read afresh for each one so that a change of rights applies at once. */
export interface User extends Rights {
  id: number;
  loginName: string;
  name: string;
  email: string;
  avatarUrl: string;
  deptId: number | null;
  sessionId: number;
  roles: HeldRole[];
}
