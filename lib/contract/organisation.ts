import * as z from 'zod';
import { call, nothing, permission, signedIn, type Call } from './call';
import {
  id,
  integer,
  line,
  MAX_PAGE_SIZE,
  pageOf,
  paging,
  person,
  requiredLine,
  rule,
  sortNumber,
  version,
} from './fields';

export const DEEPEST_DEPARTMENT = 20;

export const departmentDetail = z.object({
  id,
  parentId: id.nullable(),
  name: z.string(),
  sort: z.number(),
  head: person.extend({ avatarUrl: z.string() }).nullable(),
  /** Active people in it, and then with those of the departments below. */
  members: z.number(),
  membersInAll: z.number(),
  version,
  /** The reader may change it. */
  editable: z.boolean(),
});

export const getOrganisation = call('GET /sysDept/chart', {
  summary: 'Every department, each after its parent, with its head and size',
  access: signedIn,
  bundledOnly: true,
  reply: z.object({ list: z.array(departmentDetail) }),
});

export const departmentForm = z.object({
  name: requiredLine(64).refine(
    (name) => !/[/／]/.test(name),
    // A sheet names a department by its path.
    rule({ zh: '不能包含斜杠', en: 'Cannot contain a slash' }),
  ),
  parentId: id.nullish(),
  headId: id.nullish(),
  sort: sortNumber,
});

const mayEditDepartments = permission('system:dept:edit');

export const createDepartment = call('POST /sysDept/create', {
  summary: 'Add a department',
  access: mayEditDepartments,
  bundledOnly: true,
  request: departmentForm,
  reply: z.object({ id }),
});

export const updateDepartment = call('PUT /sysDept/update', {
  summary: 'Rename or move a department, or change its head',
  access: mayEditDepartments,
  bundledOnly: true,
  request: departmentForm.extend({ id, version }),
  reply: nothing,
});

export const deleteDepartment = call('DELETE /sysDept/delete', {
  summary: 'Delete a department that has no people and none below it',
  access: mayEditDepartments,
  bundledOnly: true,
  request: z.object({ id }),
  reply: nothing,
});

/** A person as every colleague may see them. */
export const colleague = person.extend({
  deptId: id.nullable(),
  postName: z.string(),
  email: z.string(),
  officePhone: z.string(),
  workplace: z.string(),
  avatarUrl: z.string(),
});

export const findColleagues = call('GET /sysUser/findUserByDept', {
  summary: 'Active people of a department and those below it, or of the company',
  access: signedIn,
  request: z.object({
    page: paging.page,
    limit: integer(1, MAX_PAGE_SIZE).default(MAX_PAGE_SIZE),
    deptId: id.optional(),
    keyword: line(64).optional(),
  }),
  reply: pageOf(colleague),
});

export const getColleague = call('GET /sysUser/card', {
  summary: 'One active person, with their managers, nearest first, and direct reports',
  access: signedIn,
  bundledOnly: true,
  request: z.object({ id }),
  reply: colleague.extend({ managers: z.array(colleague), reports: z.array(colleague) }),
});

export const listLeaders = call('GET /sysUser/leaderUserList', {
  summary: 'The heads of departments',
  access: signedIn,
  reply: z.object({ list: z.array(colleague) }),
});

export const findCeo = call('GET /sysUser/findCEO', {
  summary: 'The head of the first top department that has one',
  access: signedIn,
  reply: colleague.nullable(),
});

export const catalogueForm = z.object({
  name: requiredLine(100),
  /** For a legal entity, its unified social credit code. */
  code: line(32).default(''),
  remark: line(500).default(''),
  sort: sortNumber,
});

export const catalogueEntry = z.object({
  id,
  name: z.string(),
  code: z.string(),
  remark: z.string(),
  sort: z.number(),
  /** How many active people have it. */
  members: z.number(),
  version,
});

const catalogueQuery = z.object({ ...paging, keyword: line(100).optional() });
const cataloguePage = pageOf(catalogueEntry);
const catalogueOptions = z.object({ list: z.array(z.object({ id, name: z.string() })) });
const catalogueChange = catalogueForm.extend({ id, version });
const justId = z.object({ id });

export interface CatalogueCalls {
  page: Call<typeof catalogueQuery, typeof cataloguePage>;
  options: Call<z.ZodObject<Record<string, never>>, typeof catalogueOptions>;
  create: Call<typeof catalogueForm, typeof justId>;
  update: Call<typeof catalogueChange, typeof nothing>;
  remove: Call<typeof justId, typeof nothing>;
}

/** Posts, ranks and legal entities are each a plain list that a staff record picks from. */
function catalogue(path: `/${string}`, area: string, what: string): CatalogueCalls {
  const edit = { access: permission(`${area}:edit`), bundledOnly: true } as const;
  return {
    page: call(`GET ${path}/page`, {
      summary: `A page of the ${what} list`,
      access: permission(`${area}:list`),
      bundledOnly: true,
      request: catalogueQuery,
      reply: cataloguePage,
    }),
    options: call(`GET ${path}/options`, {
      summary: `Every ${what}, for a picker`,
      access: signedIn,
      bundledOnly: true,
      reply: catalogueOptions,
    }),
    create: call(`POST ${path}/create`, {
      ...edit,
      summary: `Add a ${what}`,
      request: catalogueForm,
      reply: justId,
    }),
    update: call(`PUT ${path}/update`, {
      ...edit,
      summary: `Change a ${what}`,
      request: catalogueChange,
      reply: nothing,
    }),
    remove: call(`DELETE ${path}/delete`, {
      ...edit,
      summary: `Delete a ${what} that nobody has`,
      request: justId,
      reply: nothing,
    }),
  };
}

export const postCalls = catalogue('/sysPost', 'system:post', 'post');
export const rankCalls = catalogue('/sysRank', 'organization:rank', 'rank');
export const entityCalls = catalogue('/sysLegalEntity', 'organization:entity', 'legal entity');
