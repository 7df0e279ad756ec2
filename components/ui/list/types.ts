import type { ReactNode } from 'react';
import type { Option } from '../select';

export interface Identified {
  id: string;
}

export interface Column<Row> {
  /** The row's field that is shown, unless `render` is given; also the name it is sorted by. */
  key: string;
  label: string;
  render?: (row: Row) => ReactNode;
  /** In pixels. With `grow`, the least. */
  width: number;
  /** Its share of the room that is left. */
  grow?: number;
  /** `bundledOnly` where an existing server would ignore the order. */
  sortable?: boolean | 'bundledOnly';
  /** Off until someone turns it on. */
  optional?: boolean;
  /** Set to the right, in digits of one width. */
  isNumber?: boolean;
  /** In a quieter colour. */
  muted?: boolean;
  /** Left out in front of an existing server, which doesn't send the field. */
  bundledOnly?: boolean;
}

export interface RowAction {
  label: string;
  run: () => void;
  danger?: boolean;
}

export interface Sort {
  key: string;
  order: 'asc' | 'desc';
}

/** `name` is both the field of the request and the parameter in the address. */
export type Filter<Name extends string = string> = {
  label: string;
  /** Kept in the panel behind the filter button. */
  more?: boolean;
  /** Left out in front of an existing server, which would ignore it. */
  bundledOnly?: boolean;
} & (
  | { kind: 'search' | 'text'; name: Name }
  | { kind: 'keywords'; name: Name }
  | { kind: 'select'; name: Name; options: Option[]; anyLabel?: string }
  /** Sets `startDate` and `endDate`. */
  | { kind: 'period' }
  | {
      kind: 'custom';
      name: Name;
      render: (value: string, onChange: (value: string) => void, id?: string) => ReactNode;
    }
);

export interface Selection {
  ids: ReadonlySet<string>;
  onChange: (ids: ReadonlySet<string>) => void;
}

/** What the grid, the plain table before it and the cards on a phone all show. */
export interface RowsProps<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  sort?: Sort;
  onSort: (sort: Sort) => void;
  onOpen?: (row: Row) => void;
  selection?: Selection;
}
