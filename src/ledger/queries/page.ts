export interface Page<Item> {
  items: Item[];
  /** The cursor of the page after this one. */
  next: string | null;
}

export interface Paging {
  cursor?: string;
  limit: number;
}

/** Newest first, from the cursor $1, and one row past the limit $2, which tells whether more follow. */
export function paged(id: string): string {
  return `($1::bigint IS NULL OR ${id} < $1) ORDER BY ${id} DESC LIMIT $2::int + 1`;
}

export function pageOf<Item extends { id: number }>(rows: Item[], { limit }: Paging): Page<Item> {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? String(items.at(-1)?.id) : null };
}

/** An id as a JSON number: `pg` would give a bigint as text, and no ledger reaches 2^53 rows. */
export function asNumber(id: string): string {
  return `${id}::float8`;
}
