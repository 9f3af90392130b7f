// cronstrue's Spanish, corrected. Load this file with import(), since it brings the library with it.
import cronstrue from 'cronstrue';
import 'cronstrue/locales/es.js';

const CORRECTIONS: [theirs: RegExp, ours: string][] = [
  // The library means Monday to Friday, but its words say any day of the week.
  [/día de la semana/g, 'día entre semana'],
  [/, en el /g, ', el '],
  [/el primero /g, 'el primer '],
  [/pasada la hora/g, 'de cada hora'],
  [/las 01:/g, 'la 01:'],
  [/sólo/g, 'solo'],
  [/, y /g, ' y '],
];

export function inSpanish(expression: string): string {
  const sentence = cronstrue.toString(expression, { locale: 'es', use24HourTimeFormat: true });
  return CORRECTIONS.reduce((result, [theirs, ours]) => result.replace(theirs, ours), sentence);
}
