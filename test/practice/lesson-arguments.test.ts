import { readCommand } from '../../lessons/runner/arguments.js';

it.each([
  ['--wach', 'There is no flag --wach. Did you mean "--watch"?'],
  ['-watch', 'There is no flag -watch. Did you mean "--watch"?'],
  ['--lang fr', '--lang takes en or es.'],
  ['--seed', '--seed takes the whole number'],
  ['--seed abc', '--seed takes the whole number'],
  ['--keep=yes', '--keep takes no value.'],
  ['--hint --keep', '--hint does not go with --keep.'],
  ['--reset --diff', '--diff does not go with --reset.'],
  ['--reset solucion', '"solucion" is one word too many.'],
  ['mio inicio', '"inicio" is one word too many.'],
  ['sql SELECT 1', 'sql takes one query, in double quotes.'],
])('names what is wrong with ./verifica %s', (line, complaint) => {
  expect(() => readCommand(line.split(' '), {})).toThrow(complaint);
});

it('takes the seed from the flag, or else from the environment, or else leaves it to chance', () => {
  const environment = { ARRIERO_SEED: '8' };
  expect(readCommand(['--seed', '0'], environment)).toMatchObject({ modes: { seed: 0 } });
  expect(readCommand([], environment)).toMatchObject({ modes: { seed: 8 } });
  expect(readCommand([], {})).toEqual({ kind: 'check', folder: 'mio', modes: {} });
});
