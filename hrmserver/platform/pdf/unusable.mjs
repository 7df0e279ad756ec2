/** The file is at fault, not the program. */
export class Unusable extends Error {
  /** @param {import('./pdf').Fault} fault */
  constructor(fault) {
    super(fault);
    this.fault = fault;
  }
}
