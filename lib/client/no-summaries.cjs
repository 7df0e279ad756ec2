/** A build step for the contract. Only OpenAPI reads what a call does and whom its policy lets in. */

const TEXT = String.raw`(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")`;
const WORDING = new RegExp(String.raw`(^ +summary:|\bpolicy\()\s*${TEXT}`, 'gm');

/** @param {string} source */
module.exports = function noSummaries(source) {
  return source.replace(WORDING, "$1''");
};
