import { deflateSync, inflateSync } from 'node:zlib';
import type { Cipher } from '@/hrmserver/platform/cipher';

/** A JSON object or array, encrypted so that a copy of the database shows nobody's pay. */
export type Sealed<Value> = string & { readonly holds?: Value };

/** The database can't compress what is encrypted, and a slip's lines shrink to a quarter. */
const WORTH_DEFLATING = 2000;
const DEFLATING = { level: 1, windowBits: 13, memLevel: 5, chunkSize: 2048 };
const JSON_BEGINS = Buffer.from('[{');

export function seal<Value extends object>(cipher: Cipher, value: Value): Sealed<Value> {
  const json = JSON.stringify(value);
  return cipher.encrypt(json.length < WORTH_DEFLATING ? json : deflateSync(json, DEFLATING));
}

export function unseal<Value>(cipher: Cipher, sealed: Sealed<Value>): Value {
  const bytes = cipher.decryptBytes(sealed);
  const json = JSON_BEGINS.includes(bytes.readUInt8()) ? bytes : inflateSync(bytes);
  return JSON.parse(json.toString()) as Value;
}
