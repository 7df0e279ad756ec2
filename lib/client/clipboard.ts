/** Intranets often run on plain HTTP, where the clipboard API is missing and only this works. */
function copyByEvent(text: string): boolean {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', supply);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  return copied;
}

/** Resolves to whether the text reached the clipboard. */
export async function copyText(text: string): Promise<boolean> {
  if (!window.isSecureContext) return copyByEvent(text);
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => copyByEvent(text),
  );
}
