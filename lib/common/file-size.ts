export const MB = 1024 * 1024;

export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  if (bytes < MB) return `${Math.round(bytes / 1024)} KB`;
  if (bytes >= 1024 * MB) return `${Number((bytes / 1024 / MB).toFixed(1))} GB`;
  return `${Number((bytes / MB).toFixed(1))} MB`;
}
