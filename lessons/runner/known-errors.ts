// The router's log and PostgreSQL speak only English. These are the errors that a lesson's routes tend to meet.
import type { Text } from '../../src/practice/course/language.js';

const SPELLING: Text = {
  en: 'Spell the name as the lesson does. If you meant text, it takes single quotes, and a variable is written :#${variable.name}.',
  es: 'Escribe el nombre igual que en la lección. Si querías un texto, lleva comillas sencillas, y una variable se escribe :#${variable.nombre}.',
};
const ONE_EACH: Text = {
  en: 'An INSERT takes one value for each column that it names, in the same order. Count them, and their commas.',
  es: 'Un INSERT lleva un valor por cada columna que nombra, en el mismo orden. Cuéntalos, y revisa sus comas.',
};
const NEEDS_CAST: Text = {
  en: 'A value is not of the type that is wanted there. Convert it, as in CAST(:#${body} AS jsonb), or see whether it is out of place.',
  es: 'Un valor no es del tipo que se pide ahí. Conviértelo, como en CAST(:#${body} AS jsonb), o revisa si está fuera de lugar.',
};
const ONE_ROW: Text = {
  en: 'A query in parentheses may give one row at most. Narrow its WHERE, or end it with LIMIT 1.',
  es: 'Una consulta entre paréntesis puede dar un renglón como máximo. Afina su WHERE, o termínala con LIMIT 1.',
};
const BAD_SYNTAX: Text = {
  en: 'PostgreSQL cannot run that query. Look at the place that it names, and just before it, for a comma, a quote or a word too few or too many.',
  es: 'PostgreSQL no puede ejecutar esa consulta. Busca en el lugar que señala, y justo antes, una coma, una comilla o una palabra de más o de menos.',
};

/** The error, its Spanish, and what to do when one of the learner's queries caused it. */
const KNOWN: [RegExp, string, Text?][] = [
  [/^syntax error at or near (".*")/, 'error de sintaxis en $1 o justo antes'],
  [/^syntax error at end of input/, 'error de sintaxis: la consulta termina antes de tiempo'],
  [/^column (\S+) of relation (\S+) does not exist/, 'la tabla $2 no tiene la columna $1', SPELLING],
  [/^column (\S+) does not exist/, 'no existe la columna $1', SPELLING],
  [/^relation (\S+) does not exist/, 'no existe la tabla $1', SPELLING],
  [/^function (.+?) does not exist/, 'no existe la función $1', SPELLING],
  [/^type (\S+) does not exist/, 'no existe el tipo $1', SPELLING],
  [/^column reference (\S+) is ambiguous/, 'la columna $1 está en más de una tabla'],
  [/^INSERT has more expressions than target columns/, 'el INSERT tiene más valores que columnas', ONE_EACH],
  [/^INSERT has more target columns than expressions/, 'el INSERT tiene más columnas que valores', ONE_EACH],
  [
    /^column (\S+) is of type (.+?) but expression is of type (\w+)/,
    'la columna $1 es de tipo $2, y el valor es de tipo $3',
    NEEDS_CAST,
  ],
  [/^operator does not exist: (\S+ \S+ \S+)/, 'no existe el operador $1', NEEDS_CAST],
  [
    /^could not determine data type of parameter (\S+)/,
    'no se sabe de qué tipo es el parámetro $1',
    NEEDS_CAST,
  ],
  [/^invalid input syntax for type (\w+)/, 'el valor no es válido para el tipo $1'],
  [/^more than one row returned by a subquery/, 'una subconsulta dio más de un renglón', ONE_ROW],
  [
    /^duplicate key value violates unique constraint (\S+).*Key (.*) already exists/,
    'la restricción UNIQUE $1 no admite otro renglón con $2',
  ],
  [
    /^duplicate key value violates unique constraint (\S+)/,
    'la restricción UNIQUE $1 no admite otro renglón igual',
  ],
  [/^null value in column (\S+) of relation (\S+)/, 'la columna $1 de la tabla $2 no admite null'],
  [
    /^insert or update on table (\S+) violates foreign key constraint (\S+)/,
    'el renglón de $1 se refiere a otro que no existe ($2)',
  ],
  [/^new row for relation (\S+) violates check constraint (\S+)/, 'la tabla $1 no admite ese valor ($2)'],
  [/^a failure staged by \.\/verifica/, 'una falla provocada por ./verifica'],
  [
    /^Cannot find key \[(\w+)\]/,
    'ni el cuerpo, ni los encabezados, ni las variables tienen $1, que la consulta pide con :#$1',
  ],
  [/^HTTP operation failed invoking (\S+) with statusCode: (\d+)/, 'la llamada a $1 recibió un $2'],
  [/^No consumers available on endpoint:? (\S+?)\.?(?: |$)/, 'ninguna ruta empieza en $1'],
  [/^No results for path: (\S+)/, 'el cuerpo no tiene $1'],
  [/^("\w+") is empty, so the message has no key/, '$1 no tiene valor, así que el mensaje no tiene llave'],
  [/^fetch failed$/, 'no se pudo conectar con el router'],
  [/^The operation was aborted due to timeout/, 'se acabó el tiempo de espera'],
  [/^No route opens a door/, 'ninguna ruta abre una puerta'],
  [/^A router did not start: (.*)/, 'un router no arrancó: $1'],
];

function plain(message: string): string {
  return message.replace(/^ERROR: /, '').replace(/(\\n|\n) */g, ' ');
}

/** An error that is not known here stays as it came, since a route's own log may be in either language. */
export function errorText(message: string): Text {
  const english = plain(message);
  for (const [pattern, spanish] of KNOWN) {
    const [known] = pattern.exec(english) ?? [];
    if (known !== undefined) return { en: english, es: known.replace(pattern, spanish) };
  }
  return english;
}

export function adviceOnQuery(message: string): Text {
  return KNOWN.find(([pattern]) => pattern.test(plain(message)))?.[2] ?? BAD_SYNTAX;
}
