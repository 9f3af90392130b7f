import fc from 'fast-check';
import { scan } from '../../../src/components/sql/scanner.js';

const shapeOf = (sql: string) => scan(sql).map(({ pieces }) => pieces.join('•'));

it.each([
  `SELECT '#1 :#a ?', 'it''s #', "a#""b", E'\\' #;'`,
  `SELECT $$ # ; $$, $t$ $$ :#a $t$, a$b$c`,
  `SELECT doc #>> '{a}', doc #> '{a}', doc #- '{a}', doc ?| keys, doc ?& keys, doc @? '$.a'`,
  `SELECT 1 -- it's :#a;\r\n/* # /* ? */ ; */`,
])('finds no marker in %s', (sql) => {
  expect(shapeOf(sql)).toEqual([sql]);
});

it('finds each kind of marker, and keeps casts', () => {
  const sql = 'SELECT :#a::jsonb, :?b, :#${header.${body}}, :#in:c, :#in:${body}, #>=1, ?||x, doc ?? k';
  expect(shapeOf(sql)).toEqual(['SELECT •::jsonb, •, •, •, •, •>=1, •||x, doc ? k']);
  expect(scan(sql)[0].markers.slice(1, 5)).toEqual([
    { kind: 'name', name: 'b', expands: false },
    { kind: 'simple', source: '${header.${body}}', expands: false },
    { kind: 'name', name: 'c', expands: true },
    { kind: 'simple', source: '${body}', expands: true },
  ]);
});

it('cuts statements, and drops those that are only comments', () => {
  expect(shapeOf('SELECT #; SELECT 2;\n-- end')).toEqual(['SELECT •', ' SELECT 2']);
});

it.each([`SELECT\n'a`, 'SELECT\n/* a', 'SELECT\n$x$ a', 'SELECT\n:#${a'])(
  'names the line where %j is left open',
  (sql) => {
    expect(() => scan(sql)).toThrow('never closed, on its line 2');
  },
);

it('leaves any quoted text as it is', () => {
  const hostile = fc.string({ unit: fc.constantFrom(...`#?:;'"$\\-/*{}e\n`) });
  const property = fc.property(hostile, (text) => {
    const literal = `'${text.replaceAll("'", "''")}'`;
    expect(shapeOf(`SELECT ${literal}, :#a`)).toEqual([`SELECT ${literal}, •`]);
  });
  fc.assert(property, { seed: 1 });
});
