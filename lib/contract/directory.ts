import * as z from 'zod';
import { anyone, call, signedIn } from './call';
import { id, integer, line, MAX_PAGE_SIZE, person } from './fields';

export const findPeople = call('GET /sysUser/dropSelectUser', {
  summary: 'Active people, for a picker',
  access: signedIn,
  request: z.object({
    /** Part of a name or a login name, or the name's pinyin or initials. An existing server ignores it. */
    keyword: line(64).optional(),
    limit: integer(1, MAX_PAGE_SIZE).default(MAX_PAGE_SIZE),
  }),
  reply: z.object({ list: z.array(person), total: z.number() }),
});

export const department = z.object({ id, parentId: id.nullable(), name: z.string() });

export const listDepartments = call('GET /sysDept/getDeptList', {
  summary: 'Every department, each after its parent',
  access: signedIn,
  reply: z.object({ list: z.array(department) }),
});

export const directoryNode = z.object({
  id,
  name: z.string(),
  type: z.enum(['dept', 'user']),
  get children() {
    return z.array(directoryNode);
  },
});

export const getDirectoryTree = call('GET /sysDeptUserTree/list', {
  summary: 'Departments as a tree, with their people',
  access: signedIn,
  reply: z.object({ list: z.array(directoryNode) }),
});

export const getPublicDirectoryTree = call('GET /open/sysDeptUserTree/list', {
  summary: 'The same tree; without a session it has no people',
  access: anyone,
  reply: z.object({ list: z.array(directoryNode) }),
});
