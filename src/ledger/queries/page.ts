import type { ObjectLiteral, SelectQueryBuilder } from 'typeorm';

export interface Page<Item> {
  items: Item[];
  /** The cursor of the page after this one. */
  next: string | null;
}

export interface Paging {
  cursor?: string;
  limit: number;
}

/** Reads a page, newest first, and one row more, which tells `pageOf` whether another page follows. */
export function newestFirst<Row extends ObjectLiteral>(
  query: SelectQueryBuilder<Row>,
  { cursor, limit }: Paging,
): Promise<Row[]> {
  const id = `${query.alias}.id`;
  if (cursor !== undefined) query.andWhere(`${id} < :cursor`, { cursor });
  return query
    .orderBy(id, 'DESC')
    .limit(limit + 1)
    .getMany();
}

/** Bounds on a row's time: the first is included, and the second is not. */
export interface Period {
  since?: string;
  until?: string;
}

/**
 * As `newestFirst`, for a table with an index on `cuando`. Within a period it goes by that index, since going by id
 * would read every row that is newer than the period.
 */
export function newestIn<Row extends ObjectLiteral>(
  query: SelectQueryBuilder<Row>,
  table: string,
  { since, until, cursor, limit }: Period & Paging,
): Promise<Row[]> {
  if ((since ?? until) === undefined) return newestFirst(query, { cursor, limit });
  const [time, id] = [`${query.alias}.cuando`, `${query.alias}.id`];
  if (since !== undefined) query.andWhere(`${time} >= :since`, { since });
  if (until !== undefined) query.andWhere(`${time} < :until`, { until });
  if (cursor !== undefined) {
    const last = `(SELECT cuando FROM ${table} WHERE id = :cursor)`;
    query.andWhere(`${time} <= ${last} AND (${time} < ${last} OR ${id} < :cursor)`, { cursor });
  }
  return query
    .orderBy(time, 'DESC')
    .addOrderBy(id, 'DESC')
    .limit(limit + 1)
    .getMany();
}

/** Makes a page of rows that were read with one to spare. Its cursor comes from its last item. */
export function pageBy<Item>(
  rows: Item[],
  limit: number,
  cursorOf: (last: Item) => string | number,
): Page<Item> {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, next: last === undefined ? null : String(cursorOf(last)) };
}

export function pageOf<Item extends { id: number }>(rows: Item[], { limit }: Paging): Page<Item> {
  return pageBy(rows, limit, ({ id }) => id);
}
