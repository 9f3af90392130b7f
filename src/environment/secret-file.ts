// Secrets that are kept in files, as Docker and Kubernetes mount them. They change while the router runs.
import { readFileSync, statSync } from 'node:fs';
import { coded, explained, mistake, wordsOf } from '../message/coded.js';
import { codeOf, RouteError } from '../message/errors.js';
import { charsetOfBom, UTF_8 } from '../message/text.js';
import { words, type Words } from '../message/words.js';

const MAX_BYTES = 1024 * 1024;
/** File systems keep coarse times, so a file this young may change again without its stamp changing. */
const FILE_TIME_RESOLUTION_MS = 2_000;
const IS_EMPTY = words('is empty. Put the secret in it.', 'está vacío. Pon en él el secreto.');

/** Gives the present value of something that may change. It throws while there is none. */
export type Current<T> = () => T;

/** The file may be fixed while the router runs, so the blame is `unavailable` and the message is retried. */
export function unusableFile(path: string, reason: Words, cause?: unknown): RouteError {
  const fault = coded('unusable-file', `The file ${path}`, `El archivo ${path}`, reason);
  return explained(new RouteError('java.io.IOException', fault.en, { cause, blame: 'unavailable' }), [fault]);
}

/**
 * The file's bytes, as the same Buffer until they change. The path is looked up at each use, because a watcher would
 * stay on the old file when Kubernetes swaps a symlink. What was read earlier is never used in place of a file that is
 * empty or gone: removing a secret revokes it.
 */
export function fileBytes(path: string): Current<Buffer> {
  let bytes: Buffer = Buffer.alloc(0);
  let trustedStamp: string | undefined;
  const refresh = (): void => {
    const stats = statSync(path);
    const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    if (stamp === trustedStamp) return;
    if (!stats.isFile() || stats.size > MAX_BYTES)
      throw mistake(
        'unusable-file',
        'it is not a plain file of up to 1 MiB',
        'no es un archivo normal de hasta 1 MiB',
      );
    const read = readFileSync(path);
    if (!read.equals(bytes)) bytes = read;
    trustedStamp = Date.now() - stats.ctimeMs > FILE_TIME_RESOLUTION_MS ? stamp : undefined;
  };
  return () => {
    try {
      refresh();
    } catch (error) {
      const reason = codeOf(error) === 'ENOENT' ? words('it does not exist', 'no existe') : wordsOf(error);
      throw unusableFile(
        path,
        words(`cannot be read: ${reason.en}.`, `no se puede leer: ${reason.es}.`),
        error,
      );
    }
    if (bytes.length === 0) throw unusableFile(path, IS_EMPTY);
    return bytes;
  };
}

/** Memoises `make`, which runs again only when an input has changed. An error that it throws is memoised too. */
export function derived<Inputs extends unknown[], T>(
  inputs: Current<[...Inputs]>,
  make: (...values: Inputs) => T,
): Current<T> {
  let last: { values: Inputs; result: Current<T> } | undefined;
  const attempt = (values: Inputs): Current<T> => {
    try {
      const value = make(...values);
      return () => value;
    } catch (error) {
      return () => {
        throw error;
      };
    }
  };
  return () => {
    const values = inputs();
    if (!last?.values.every((value, index) => value === values[index]))
      last = { values, result: attempt(values) };
    return last.result();
  };
}

/** The file's text, without the space and line breaks around it. It is never empty. */
export function fileSecret(path: string): Current<string> {
  const bytes = fileBytes(path);
  return derived(
    () => [bytes()],
    (read) => {
      const secret = (charsetOfBom(read) ?? UTF_8).decode(read)?.trim();
      // A crash can leave a file full of zero bytes, and HMAC takes those for an empty key.
      if (secret === undefined || secret.includes('\0'))
        throw unusableFile(
          path,
          words('is not text. Save it as UTF-8.', 'no es texto. Guárdalo como UTF-8.'),
        );
      if (secret === '') throw unusableFile(path, IS_EMPTY);
      return secret;
    },
  );
}

/**
 * The option `name`, or else what the file in the option `nameFile` holds. The file is read once here, so that a bad
 * one stops the load.
 */
export function secretOption<Name extends string>(
  options: Partial<Record<NoInfer<Name> | `${NoInfer<Name>}File`, string | undefined>>,
  name: Name,
  locate: (reference: string) => string,
): Current<string> | undefined {
  const [value, file] = [options[name], options[`${name}File`]];
  if (file === undefined) return value === undefined ? undefined : () => value;
  if (value)
    throw mistake(
      'conflicting-options',
      `Give "${name}" or "${name}File", not both.`,
      `Indica "${name}" o "${name}File", no ambos.`,
    );
  const secret = fileSecret(locate(file));
  secret();
  return secret;
}
