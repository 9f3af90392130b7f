// What a learner is told of a mistake in lesson 18's route.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { slipsIn } from '../../lessons/runner/slips.js';
import { translate } from '../../src/practice/course/language.js';
import { projectPath } from '../../src/practice/project-path.js';
import { checkEdited, editedFiles } from './edited-solution.js';

const LESSON = '18-cuando-dos-mensajes-son-el-mismo';
const file = 'reconocer.camel.yaml';
const CONDITION = 'orden = :#${variable.orden} AND';

function slipsAfter(from: string, to: string) {
  const { own } = editedFiles(LESSON, [{ file, from, to }]);
  return slipsIn(own).map(({ line, cause }) => `${line}: ${translate(cause, 'en')}`);
}

it.each([
  ['a gap in the SQL', CONDITION, '… AND', /^12: That line still has a …/],
  ['a gap typed as three dots', CONDITION, '... AND', /^12: That line still has a …/],
  ['a gap in a constant', 'constant: nuevo', 'constant: …', /^29: That line still has a …/],
  ['a parameter with no :#', CONDITION, 'orden = ${variable.orden} AND', /^12: .*needs :# before it/],
  ['a parameter with no #', CONDITION, 'orden = :${variable.orden} AND', /^12: .*needs :# before it/],
  ['a quoted parameter', CONDITION, "orden = ':#${variable.orden}' AND", /^12: .*inside quotes/],
  [
    'a parameter inside a text',
    "'orden-' || :#${variable.orden}",
    "'orden-${variable.orden}'",
    /^40: .*inside quotes/,
  ],
  ['an open parenthesis', 'LIMIT 1)', 'LIMIT 1', /^11: .*never closed/],
  ['a parenthesis too many', 'LIMIT 1)', 'LIMIT 1))', /^13: .*never opened/],
  ['a misspelt column', '[guardada]} == null', '[guardado]} == null', /^27: .*Did you mean "guardada"\?/],
  [
    'a column misspelt in its query',
    'AS guardada',
    'AS guardad',
    /^27: .*name the column with AS guardada\./,
  ],
  ['a misspelt variable', CONDITION, 'orden = :#${variable.ordne} AND', /^12: .*Did you mean "orden"\?/],
  ['a variable that nothing sets', 'variableReceive: huellas', '', /^22: No step sets .* come first\.$/],
  [
    'an expression as a constant',
    'simple: ${variable.huellas[nueva]}',
    'constant: ${variable.huellas[nueva]}',
    /^22: .*Only simple:/,
  ],
])('finds %s at its line', (_what, from, to, slip) => {
  expect(slipsAfter(from, to)[0]).toMatch(slip);
});

it('finds no slip in a right answer that is written otherwise, nor in a comment', () => {
  const solution = readFileSync(projectPath('lessons', LESSON, 'solucion/orden-router', file), 'utf8');
  const other = readFileSync(join(__dirname, 'reconocer-otro.yaml'), 'utf8');
  expect(slipsAfter(solution, `# … \${variable.nada}\n${other}`)).toEqual([]);
});

it('does not blame a variable that a component may have set', () => {
  expect(slipsAfter('correlacion=${variable.correlacion}', '${variable.request[path]}')).toEqual([]);
});

it("shows the database's error at the learner's line, as the only failure", async () => {
  const { red, output } = await checkEdited(LESSON, [
    { file, from: CONDITION, to: 'orden = ${variable.orden} AND' },
  ]);
  expect(red).toEqual([2]);
  expect(output).toMatch(
    /PostgreSQL: +syntax error at or near "\$"\n +at: .*mio\/orden-router\/reconocer\.camel\.yaml:12\n +12 \| WHERE orden.*\n.*needs :#/,
  );
  expect(output).toContain('Checks 3 to 9 wait');
  expect(output).not.toMatch(/variableReceive|door-/);
});

it('stops at a query that first runs in a later check, and says why in Spanish', async () => {
  const edit = { file, from: 'CAST(:#${body} AS jsonb), :#', to: 'cuerpos, :#' };
  const { red, output } = await checkEdited(LESSON, [edit], { language: 'es' });
  expect(red).toEqual([6]);
  expect(output).toMatch(/PostgreSQL: +no existe la columna "cuerpos"\n +en: .*:43\n/);
});

it('blames a slip that gives no error of its own for the first red check', async () => {
  const edit = { file, from: '[guardada]} == null', to: '[guardado]} == null' };
  const { output } = await checkEdited(LESSON, [edit], { upTo: 3 });
  expect(output).toMatch(
    /❌ 3\.[^]*reconocer\.camel\.yaml:27\n.*\n +likely cause: .*no column named guardado/,
  );
});

it('says in Spanish why the router does not start', async () => {
  const { red, output } = await checkEdited(LESSON, [{ file, from: '- choice:', to: '- choice' }], {
    language: 'es',
  });
  expect(red).toEqual([1]);
  expect(output).toMatch(
    /:25:11: .*Una clave debe ocupar.*\n.*- choice\n +causa probable: En esa línea faltan los dos puntos/,
  );
});
