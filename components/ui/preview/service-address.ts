/**
 * kkFileView takes the file's address in Base64. It caches by file name and reads the type from it,
 * so it is given a name that no other file has.
 */
export function serviceAddress(service: string, fileUrl: string, uniqueName?: string): string {
  // `href` is ASCII, which is all that `btoa` takes.
  const url = new URL(fileUrl);
  if (uniqueName) url.searchParams.append('fullfilename', uniqueName);
  return `${service.replace(/\/+$/, '')}/onlinePreview?url=${encodeURIComponent(btoa(url.href))}`;
}
