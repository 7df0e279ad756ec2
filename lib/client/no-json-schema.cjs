/**
 * A build step for zod's two files that write JSON Schema. Every schema refers to them, so no bundler
 * can drop them, though only the server writes OpenAPI. In the browser, their exports throw.
 */

const EXPORTED = /^export (?:const|function) (\w+)/gm;

/** @param {string} source */
module.exports = function noJsonSchema(source) {
  // Those named `create…` make a method for a schema, and are called whether or not it is used.
  const stubs = [...source.matchAll(EXPORTED)].map(
    ([, name]) =>
      `export const ${name} = ${name?.startsWith('create') ? '() => absent' : 'absent'};`,
  );
  const absent =
    "function absent() { throw new Error('JSON Schema is not in the browser build'); }";
  return [absent, ...stubs].join('\n');
};
