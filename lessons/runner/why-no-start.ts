import type { Text } from '../../src/practice/course/language.js';
import { GAP_LEFT } from './sql-slips.js';

const ON_ITS_LINE = String.raw`\[(invalid-yaml|invalid-structure|unknown-step|unknown-option)\]\n +\d+ \| *(- )?`;

// Each pattern is tried on a complaint and, under it, the line that it names. The first to fit wins.
// A complaint may be in either language, and ends with its code.
const CAUSES: [RegExp, Text][] = [
  [/\n +\d+ \|[^#]*…/, GAP_LEFT],
  [
    new RegExp(String.raw`${ON_ITS_LINE}[a-z]\w*( +[^:\s]| *$)|^[^"]*"[a-z]\w* [^"]*".*\[unknown-option\]`),
    {
      en: 'A colon is missing on that line. The name of a step or an option ends in one, as in "steps:" or "name: orden".',
      es: 'En esa línea faltan los dos puntos. El nombre de un paso o de una opción termina en ellos, como en "steps:" o "name: orden".',
    },
  ],
  [
    new RegExp(String.raw`${ON_ITS_LINE}(?!sql:)[a-z]\w*:\S|^[^"]*"[a-z]\w*:[^"]+".*\[unknown-option\]`),
    {
      en: 'A space is missing after the colon on that line. YAML reads "name:orden" as one word.',
      es: 'En esa línea falta un espacio después de los dos puntos. Para YAML, "name:orden" es una sola palabra.',
    },
  ],
  [
    /(needs quotes|necesita comillas).*\[invalid-yaml\]|\[invalid-yaml\]\n +\d+ \|.*: +(\{.*: [^'"]*\$\{|\{\{|\*)/,
    {
      en: "Text that starts with { or *, or has ${…} inside { }, needs single quotes: { simple: '${body}' }.",
      es: "Un texto que empieza con { o *, o que trae ${…} dentro de { }, lleva comillas sencillas: { simple: '${body}' }.",
    },
  ],
  [
    /\[invalid-yaml\]/,
    {
      en: 'Look at the indentation of that line and the one above (spaces, never tabs), and for a quote or a brace left open.',
      es: 'Revisa la sangría de esa línea y de la anterior (espacios, nunca tabuladores), y que no queden comillas o llaves sin cerrar.',
    },
  ],
  [
    /(The mapping|mapeo).*\[invalid-expression\]/,
    {
      en: 'The mistake is in the mapping, not in the route. Look for a comma, a semicolon or a bracket too few or too many.',
      es: 'El error está en el mapeo, no en la ruta. Busca una coma, un punto y coma o un paréntesis de más o de menos.',
    },
  ],
  [
    /\bid\b.*\[duplicate-name\]/,
    {
      en: 'Two routes have one id. Rename the one that you copied, or delete a spare copy of the file.',
      es: 'Dos rutas tienen el mismo id. Cámbiaselo a la que copiaste, o borra la copia del archivo que sobre.',
    },
  ],
  [
    /\[duplicate-key\]/,
    {
      en: 'The file had that line already. Change the one that was there, and do not add another.',
      es: 'El archivo ya traía esa línea. Cambia la que estaba, en vez de agregar otra.',
    },
  ],
  [
    /\]\n +\d+ \| *parameters: *$/m,
    {
      en: 'That parameters: has no option under it. Delete the line, or indent its options further than it.',
      es: 'Ese parameters: no tiene ninguna opción debajo. Borra la línea, o dales más sangría a sus opciones.',
    },
  ],
  [
    /\[missing-placeholder\]/,
    {
      en: "Spell the name as the lesson does. This router gets only the lesson's settings, not your environment or .env.",
      es: 'Escribe el nombre igual que en la lección. Este router solo recibe la configuración de la lección, no tu entorno ni tu .env.',
    },
  ],
  [
    /\[unknown-option\]\n +\d+ \|.*\{[^'"]*\w,\w/,
    {
      en: 'Inside { } a comma starts another option, so text with a comma needs quotes.',
      es: 'Dentro de { } una coma empieza otra opción, así que un texto con coma lleva comillas.',
    },
  ],
  [
    /\[invalid-query\]/,
    {
      en: "The mistake is in that step's SQL. A parameter is :#${…}, with both the colon and the #, and every quote and brace must be closed.",
      es: 'El error está en el SQL de ese paso. Un parámetro se escribe :#${…}, con los dos puntos y el #, y toda comilla o llave debe cerrarse.',
    },
  ],
  [
    /\[invalid-uri\]/,
    {
      en: "That step's endpoint starts with its kind and a colon, such as sql: or direct:, with no space between them.",
      es: 'El endpoint de ese paso empieza con su tipo y dos puntos, como sql: o direct:, sin espacio entre ellos.',
    },
  ],
  [
    /^\S*\.guide\.yaml:.*\[unknown-option\]/,
    {
      en: 'A guide has no such name at that place. Use one that the complaint offers, or indent the line like its neighbours. npx arriero edi explain FILE prints the name of each element.',
      es: 'Una guía no tiene ese nombre en ese lugar. Usa uno de los que ofrece el error, o dale a la línea la sangría de sus vecinas. npx arriero edi explain ARCHIVO muestra el nombre de cada elemento.',
    },
  ],
  [
    /\[unknown-(step|option)\]/,
    {
      en: 'That name is misspelt (capitals count), or is indented under the wrong step.',
      es: 'Ese nombre está mal escrito (las mayúsculas cuentan), o su sangría lo deja bajo el paso equivocado.',
    },
  ],
];

const AS_IT_SAYS: Text = {
  en: 'The router refused to start, for the reason that the check shows. Mend the first complaint: the rest may follow from it.',
  es: 'El router se negó a arrancar, por el motivo que muestra la comprobación. Corrige el primer error: los demás pueden venir de ahí.',
};

/** What to look for, given the router's first complaint. */
export function whyNoStart(complaint: string): Text {
  return CAUSES.find(([pattern]) => pattern.test(complaint))?.[1] ?? AS_IT_SAYS;
}
