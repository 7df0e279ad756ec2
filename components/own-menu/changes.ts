export function toggled(addresses: string[], address: string): string[] {
  return addresses.includes(address)
    ? addresses.filter((other) => other !== address)
    : [...addresses, address];
}

/** `saved` with these siblings in their new order. What it says of other entries stays. */
export function reordered(saved: string[], siblings: string[], from: number, to: number): string[] {
  const moved = [...siblings];
  moved.splice(to, 0, ...moved.splice(from, 1));
  return [...saved.filter((address) => !siblings.includes(address)), ...moved];
}
