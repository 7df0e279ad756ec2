import { expect } from '@jest/globals';

export interface Reply {
  errno: number;
  errmsg: string;
  data: any;
}

interface Options {
  token?: string;
  id?: number;
  address?: string;
  language?: string;
}

/** Calls the server by wire names alone, as a program written against it would. */
export class Client {
  constructor(
    private readonly url: string,
    private readonly options: Options = {},
  ) {}

  get id() {
    return this.options.id!;
  }

  get token() {
    return this.options.token!;
  }

  /** Replies come in English unless this asks for another language. */
  speaking(language: string) {
    return new Client(this.url, { ...this.options, language });
  }

  /** `path` may be a file's address, with its prefixes. */
  fetch(path: string, init: RequestInit = {}) {
    const { token, address, language = 'en' } = this.options;
    const headers = {
      'Accept-Language': language,
      Connection: 'close',
      ...(token && { 'HRM-TOKEN': token }),
      ...(address && { 'X-Forwarded-For': address }),
      ...init.headers,
    };
    return fetch(this.url + path.replace(/^\/hrm\/web\/hrmserver/, ''), { ...init, headers });
  }

  send(route: string, fields: object = {}) {
    const [method, path] = route.split(' ') as [string, string];
    if (fields instanceof FormData) return this.fetch(path, { method, body: fields });
    if (method === 'POST' || method === 'PUT') {
      const headers = { 'Content-Type': 'application/json' };
      return this.fetch(path, { method, headers, body: JSON.stringify(fields) });
    }
    return this.fetch(`${path}?${new URLSearchParams(fields as Record<string, string>)}`, {
      method,
    });
  }

  async call(route: string, fields?: object): Promise<Reply> {
    return JSON.parse(await (await this.send(route, fields)).text());
  }

  /** The `data` of a call that must succeed. */
  async ok(route: string, fields?: object) {
    const reply = await this.call(route, fields);
    expect({ route, ...reply }).toMatchObject({
      errno: 0,
      errmsg: expect.stringMatching(/OK|成功/),
    });
    return reply.data;
  }
}

export function formOf(
  files: Record<string, string | Buffer>,
  fields: Record<string, string> = {},
) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) {
    form.append(
      'file',
      new Blob([typeof content === 'string' ? content : new Uint8Array(content)]),
      name,
    );
  }
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}
