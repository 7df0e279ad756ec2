import * as z from 'zod';
import { API_PREFIX, TOKEN_NAME } from '@/lib/common/paths';
import { hasBody, pathFields, type Access, type Call } from '@/lib/contract/call';

type Schema = z.core.JSONSchema.JSONSchema;

export function describeApi(calls: Call[], version: string): Record<string, unknown> {
  const paths: Record<string, Record<string, unknown>> = {};
  const schemas: Record<string, Schema> = {};
  for (const call of calls) {
    (paths[call.path] ??= {})[call.method.toLowerCase()] = describeCall(call, schemas);
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'HRM Portal',
      version,
      description:
        'Sign in with POST /sysUser/login, keep the cookie, and send Origin on writes. ' +
        'A refusal has HTTP status 200 and an errno other than 0, except from a file call.',
    },
    servers: [{ url: API_PREFIX }],
    security: [{ session: [] }],
    paths,
    components: {
      schemas,
      securitySchemes: { session: { type: 'apiKey', in: 'cookie', name: TOKEN_NAME } },
    },
  };
}

function describeCall(call: Call, schemas: Record<string, Schema>): object {
  const operationId = call.method.toLowerCase() + call.path.replace(/\W+/g, '_').replace(/_$/, '');
  const request = jsonSchemaOf(call.request, 'input');
  const inPath = pathFields(call);
  const fields = Object.entries(request.properties ?? {});
  const required = request.required ?? [];

  const parameters = fields
    .filter(([name]) => inPath.includes(name) || !hasBody(call))
    .map(([name, schema]) => ({
      name,
      in: inPath.includes(name) ? 'path' : 'query',
      required: required.includes(name),
      schema,
    }));
  const body = {
    type: 'object',
    properties: Object.fromEntries(fields.filter(([name]) => !inPath.includes(name))),
    required: required.filter((name) => !inPath.includes(name)),
  };

  return {
    operationId,
    summary: call.summary,
    description: `Who may call it: ${describeAccess(call.access)}.`,
    security: call.access.kind === 'anyone' ? [] : undefined,
    parameters,
    requestBody: hasBody(call) ? { content: describeBody(call, body) } : undefined,
    responses: {
      200: { description: 'The reply', content: describeReply(call, operationId, schemas) },
    },
  };
}

function describeBody(call: Call, body: { properties: object; required: string[] }): object {
  if (!call.upload) return { 'application/json': { schema: body } };
  const file = { type: 'string', contentMediaType: 'application/octet-stream' };
  const properties = { ...body.properties, file };
  const required = [...body.required, 'file'];
  return { 'multipart/form-data': { schema: { type: 'object', properties, required } } };
}

function describeReply(call: Call, name: string, schemas: Record<string, Schema>): object {
  if (call.format === 'file') return { 'application/octet-stream': {} };
  // A recursive schema refers to parts of itself, by paths that must start at the document's root.
  const place = `#/components/schemas/${name}`;
  const text = JSON.stringify(jsonSchemaOf(call.reply, 'output'));
  schemas[name] = JSON.parse(text.replaceAll('"$ref":"#', `"$ref":"${place}`)) as Schema;

  const data = { $ref: place };
  const properties = { errno: { type: 'integer' }, errmsg: { type: 'string' }, data };
  const envelope = { type: 'object', properties, required: ['errno'] };
  return { 'application/json': { schema: call.format === 'bare' ? data : envelope } };
}

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): Schema {
  const { $schema, ...described } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return described;
}

function describeAccess(access: Access): string {
  switch (access.kind) {
    case 'anyone':
      return 'anyone';
    case 'signedIn':
      return 'anyone who is signed in';
    case 'permission':
      return `a holder of the permission ${access.permission}`;
    case 'policy':
      return access.rule;
  }
}
