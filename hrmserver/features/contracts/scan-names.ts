/** A file's name cannot hold a slash, so every separator counts as the same. */
const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s/\\_–—-]+/g, '-');

/** Finds the contract whose number is in a file's name: the longest, and HT-1 is not in `HT-12.pdf`. */
export function matcherOf(
  contracts: { id: number; number: string | null }[],
): (name: string) => number | undefined {
  const all = contracts.flatMap(({ id, number }) => (number ? { id, wanted: plain(number) } : []));
  return (name) => {
    const text = plain(name.replace(/\.[^.]+$/, ''));
    const [best, next] = all
      .filter(({ wanted }) => {
        const at = text.indexOf(wanted);
        return (
          at >= 0 &&
          !/[a-z\d]/.test(text.charAt(at - 1)) &&
          !/\d/.test(text.charAt(at + wanted.length))
        );
      })
      .sort((one, other) => other.wanted.length - one.wanted.length);
    return best?.wanted.length === next?.wanted.length ? undefined : best?.id;
  };
}
