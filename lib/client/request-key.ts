/** `crypto.randomUUID` is missing on plain HTTP. */
export function newRequestKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
