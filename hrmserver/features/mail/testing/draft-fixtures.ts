export function draftOf(content: object = {}) {
  const text = { subject: '', senderName: '', body: '', quote: '' };
  return { to: [], cc: [], separately: false, files: [], ...text, ...content };
}
