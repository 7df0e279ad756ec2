import { hasBody, pathFields, type Call } from '@/lib/contract/call';

export type Fields = Record<string, any>;

export interface File {
  name: string;
  content: string | Buffer;
}

/** JSON that `JSON.stringify` could not write, such as very deep nesting. */
export class Raw {
  constructor(readonly json: string) {}
}

export function jsonOf(value: unknown): string {
  const raws: string[] = [];
  const json = JSON.stringify(value, (_, one) =>
    one instanceof Raw ? `<raw ${raws.push(one.json) - 1}>` : one,
  );
  return json.replace(/"<raw (\d+)>"/g, (_, at) => raws[at]!);
}

const textOf = (value: unknown) => (typeof value === 'object' ? jsonOf(value) : String(value));

const pairsOf = (fields: Fields) =>
  Object.entries(fields).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, textOf(one)] as [string, string]),
  );

/** A request as it travels. */
export function encode(call: Call, fields: Fields, file?: File) {
  const inPath = pathFields(call);
  const rest = Object.fromEntries(
    Object.entries(fields).filter(([name]) => !inPath.includes(name)),
  );
  const path = call.path.replace(/\{(\w+)\}/g, (_, name) =>
    encodeURIComponent(String(Buffer.from(textOf(fields[name])))),
  );
  if (!hasBody(call)) return { path: `${path}?${new URLSearchParams(pairsOf(rest))}` };
  if (!file) return { path, type: 'application/json', body: Buffer.from(jsonOf(rest)) };
  const head = (name: string) => `--cut\r\nContent-Disposition: form-data; name="${name}"`;
  const parts = [
    ...pairsOf(rest).map(([name, value]) => `${head(name)}\r\n\r\n${value}\r\n`),
    `${head('file')}; filename="${file.name}"\r\n\r\n`,
    file.content,
    '\r\n--cut--\r\n',
  ];
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return { path, type: 'multipart/form-data; boundary=cut', body };
}
