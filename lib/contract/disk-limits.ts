export const DISK_LIMITS = {
  /** Levels of folders under a space's top. */
  depth: 20,
  itemsInFolder: 10_000,
  itemsInZip: 10_000,
  /** Items in one move, deletion, restoration or zip request. */
  selected: 100,
  versions: 20,
  binDays: 30,
  linkDays: 90,
  linksOnItem: 20,
  sharesOnItem: 200,
  nameLength: 255,
};

/** The configuration entries that hold each kind of space's quota, in MB. */
export const DISK_QUOTA_KEYS = {
  personal: 'disk.quotaMb.personal',
  department: 'disk.quotaMb.department',
  company: 'disk.quotaMb.company',
};
