// A batch of one-row INSERTs is several times quicker as one INSERT of many rows. The two can differ, since a subquery,
// a trigger or ON CONFLICT DO UPDATE notices where a statement ends. So rows are joined only when both the statement's
// text and its table are too plain for that.
import { inGroupsOf } from '../../../message/values.js';
import type { BoundStatement } from '../data-source.js';
import { MAX_PARAMETERS } from './values.js';

/** Stands for a value while the text is read. No statement holds it, since PostgreSQL's text cannot. */
const VALUE = '\0';

const NAME = String.raw`(?:\w+|"[\w ]+")`;
const NAMES = String.raw`\([\w\s,"]+\)`;
const ONE_ROW_INSERT = new RegExp(
  String.raw`^(?<head>\s*insert\s+into\s+(?<table>${NAME}(?:\.${NAME})?)\s*(?:${NAMES}\s*)?\bvalues\s*)` +
    String.raw`\((?<row>.*?)\)(?<tail>\s*(?:on\s+conflict\s*(?:${NAMES}\s*)?do\s+nothing\s*)?)$`,
  'is',
);

/** What may stand before a parenthesis in a row: functions that read no table, and types that take a size. */
const PLAIN_CALLS = new Set(
  'cast coalesce nullif now trim lower upper replace to_date to_timestamp char decimal numeric varchar'.split(
    ' ',
  ),
);

/** Whether the text between a row's parentheses has only values, constants, casts and plain calls. */
function isPlainRow(row: string): boolean {
  const code = row.replace(/'[^'\\]*'/g, VALUE).toLowerCase();
  if (/[^\w\s,():.]|\b(select|table|values)\b/.test(code.replaceAll(VALUE, ' '))) return false;
  let depth = 0;
  for (const [found, called] of code.matchAll(/([\w.]*)\s*\(|\)/g)) {
    depth += found === ')' ? -1 : 1;
    if (depth < 0 || (found !== ')' && !PLAIN_CALLS.has(called ?? ''))) return false;
  }
  return depth === 0;
}

/**
 * Gives a row if the table has no rule, policy, trigger or key to itself, and none of its defaults, checks and indexes
 * calls a user's function. Another table's keys to this one have internal triggers here, which no INSERT fires.
 */
const IF_PLAIN_TABLE = [
  'SELECT relname FROM pg_class plain WHERE oid = to_regclass(CAST(',
  ` AS text)) AND relkind = 'r' AND NOT relhasrules AND NOT relrowsecurity
    AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = plain.oid AND (NOT tgisinternal OR tgconstrrelid = plain.oid))
    AND NOT EXISTS (
      SELECT FROM pg_depend part JOIN pg_depend used USING (classid, objid)
      WHERE part.refclassid = 'pg_class'::regclass AND part.refobjid = plain.oid AND part.deptype <> 'n'
        AND used.refclassid = 'pg_proc'::regclass)`,
];

/** Statements of one size can be prepared once. The rows that are left over make a shorter one. */
const ROWS_A_STATEMENT = 100;

/** A statement keeps its pieces from one message to the next, so its text is read once. */
const known = new WeakMap<readonly string[], JoinableInsert | undefined>();

/** An INSERT of one row, whose text allows its rows to be joined. */
export class JoinableInsert {
  /** Rows may be joined only if this gives a row. */
  readonly tableCheck: BoundStatement;
  private readonly valuesInRow: number;
  private readonly fullSize: number;
  private readonly fullPieces: string[];

  private constructor(private readonly text: Record<'table' | 'head' | 'row' | 'tail', string>) {
    this.tableCheck = { pieces: IF_PLAIN_TABLE, values: [text.table] };
    this.valuesInRow = text.row.split(VALUE).length - 1;
    this.fullSize = Math.min(ROWS_A_STATEMENT, Math.floor(MAX_PARAMETERS / this.valuesInRow) || 1);
    this.fullPieces = this.piecesFor(this.fullSize);
  }

  /** Undefined unless the statements are all the same such INSERT, and want no keys back. */
  static of(statements: BoundStatement[]): JoinableInsert | undefined {
    const pieces = statements[0]?.pieces ?? [];
    if (statements.some((statement) => statement.pieces !== pieces || statement.keys)) return undefined;
    if (!known.has(pieces)) {
      const { table, head = '', row = '', tail = '' } = ONE_ROW_INSERT.exec(pieces.join(VALUE))?.groups ?? {};
      const isJoinable = table !== undefined && isPlainRow(row);
      known.set(pieces, isJoinable ? new JoinableInsert({ table, head, row, tail }) : undefined);
    }
    return known.get(pieces);
  }

  join(statements: BoundStatement[]): BoundStatement[] {
    return inGroupsOf(statements, this.fullSize).map((rows) => {
      const values: unknown[] = [];
      for (const row of rows) values.push(...row.values);
      return {
        pieces: rows.length === this.fullSize ? this.fullPieces : this.piecesFor(rows.length),
        values,
      };
    });
  }

  /**
   * Whether a joined statement is likely to come again, and so is worth preparing. A statement is prepared for its
   * values' types, and a null here and there would give nearly each one types of its own.
   */
  isRegular({ pieces }: BoundStatement, types: number[]): boolean {
    return pieces === this.fullPieces && types.every((type, at) => type === types[at % this.valuesInRow]);
  }

  private piecesFor(rows: number): string[] {
    const { head, row, tail } = this.text;
    return `${head}${Array(rows).fill(`(${row})`).join()}${tail}`.split(VALUE);
  }
}
