import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import {
  id,
  line,
  onOff,
  pageOf,
  paging,
  requiredLine,
  sortNumber,
  version,
  webAddress,
} from './fields';

const mayList = permission('system:systems:list');
const mayEdit = permission('system:systems:edit');

export const systemForm = z.object({
  sysName: requiredLine(50),
  url: webAddress.min(1),
  typeId: id,
  remark: line(200).default(''),
  sort: sortNumber,
  status: onOff.default('0'),
  /** Left out, it stays as it is. */
  isRestricted: z.boolean().optional(),
});

export const systemRow = z.object({
  id,
  sysName: z.string(),
  url: z.string(),
  typeId: id,
  typeName: z.string(),
  remark: z.string(),
  sort: z.number(),
  /** "0" is on the home page, and "1" is not. */
  status: z.string(),
  isRestricted: z.boolean().optional(),
  version: version.optional(),
});

export const listSystemsOfType = call('GET /sysSystems/list/{id}', {
  summary: 'The systems of the type with this id that are on, and open to the caller',
  access: signedIn,
  request: z.object({ id }),
  reply: z.object({ list: z.array(systemRow) }),
});

export const listSystems = call('GET /sysSystems/page', {
  summary: "A page of the company's other systems",
  access: mayList,
  request: z.object({
    ...paging,
    sysName: line(50).optional(),
    typeId: id.optional(),
    status: onOff.optional(),
  }),
  reply: pageOf(systemRow),
});

export const getSystem = call('GET /sysSystems/info/{id}', {
  summary: 'One system',
  access: mayList,
  request: z.object({ id }),
  reply: systemRow,
});

export const createSystem = call('POST /sysSystems/create', {
  summary: 'Register a system',
  access: mayEdit,
  request: systemForm,
  reply: z.object({ id: id.optional() }),
});

export const updateSystem = call('PUT /sysSystems/update', {
  summary: 'Change a system',
  access: mayEdit,
  request: systemForm.extend({ id, version: version.optional() }),
  reply: nothing,
});

export const setSystemStatus = call('PUT /sysSystems/updateStatus', {
  summary: 'Turn a system on or off',
  access: mayEdit,
  request: z.object({ id, status: onOff }),
  reply: nothing,
});

export const deleteSystem = call('POST /sysSystems/delete/{id}', {
  summary: 'Delete a system',
  access: mayEdit,
  request: z.object({ id }),
  reply: nothing,
});

export const systemTypeForm = z.object({ typeName: requiredLine(50), sort: sortNumber });

export const systemType = z.object({
  id,
  typeName: z.string(),
  sort: z.number(),
  /** How many of its systems are on. */
  systemsOn: z.number().optional(),
  version: version.optional(),
});

export const listSystemTypes = call('GET /sysSystemType/', {
  summary: 'The types that systems are grouped under',
  access: signedIn,
  reply: z.object({ list: z.array(systemType) }),
});

export const createSystemType = call('POST /sysSystemType/create', {
  summary: 'Add a type',
  access: mayEdit,
  bundledOnly: true,
  request: systemTypeForm,
  reply: z.object({ id }),
});

export const updateSystemType = call('PUT /sysSystemType/update', {
  summary: 'Change a type',
  access: mayEdit,
  bundledOnly: true,
  request: systemTypeForm.extend({ id, version: version.optional() }),
  reply: nothing,
});

export const deleteSystemType = call('DELETE /sysSystemType/delete', {
  summary: 'Delete a type that has no systems',
  access: mayEdit,
  bundledOnly: true,
  request: z.object({ id }),
  reply: nothing,
});
