import { readFile } from 'node:fs/promises';
import { oneLine } from '../environment/line-log.js';
import { unreadable } from '../formats/x12/errors.js';
import { readParts, type Part } from '../formats/x12/parts.js';
import { Source } from '../formats/x12/source.js';
import { mistake } from '../message/coded.js';
import { codeOf, messageOf } from '../message/errors.js';

/** The parts of an X12 file. It throws, after those that could be read, where the rest is no X12. */
export async function* partsOfFile(file: string): AsyncGenerator<Part, void> {
  try {
    let isEmpty = true;
    for (const part of readParts(new Source(await readFile(file)))) {
      isEmpty = false;
      yield part;
    }
    if (isEmpty) throw unreadable('it is empty.');
  } catch (error) {
    if (codeOf(error) === 'ENOENT')
      throw mistake('missing-file', `There is no file ${file}.`, `No existe el archivo ${file}.`);
    const cause = oneLine(messageOf(error));
    throw mistake('unusable-file', `${file}: ${cause}`, `No se puede leer ${file}: ${cause}`);
  }
}
