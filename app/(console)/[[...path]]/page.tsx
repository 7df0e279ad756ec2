/** Claims every path for the console, which matches them to screens itself. */
export default function ConsolePage(): null {
  return null;
}
