import { decodeAsSaved, decodeExactly } from '../../src/engine/decoding.js';
import { Exchange } from '../../src/engine/exchange.js';
import { textBody } from '../../src/formats/text-body.js';

const UTF8_MARK = Buffer.of(0xef, 0xbb, 0xbf);
const IN_WINDOWS_1252 = Buffer.of(0x80, 0xf1);

test.each([
  ['UTF-8', Buffer.from('€ñ')],
  ['UTF-8 with a mark', Buffer.from('\ufeff€ñ')],
  ['UTF-16LE', Buffer.from('\ufeff€ñ', 'utf16le')],
  ['UTF-16BE', Buffer.from('\ufeff€ñ', 'utf16le').swap16()],
  ['Windows-1252', IN_WINDOWS_1252],
  ['Windows-1252 behind a stale UTF-8 mark', Buffer.concat([UTF8_MARK, IN_WINDOWS_1252])],
])('a file saved as %s gives its text', (_name, bytes) => {
  expect(decodeAsSaved(bytes, 'windows-1252')).toBe('€ñ');
});

test('ISO-8859-1 keeps the control characters that Windows-1252 prints', () => {
  expect(decodeAsSaved(IN_WINDOWS_1252, 'ISO-8859-1')).toBe('\x80ñ');
});

test.each(['UTF-8', 'utf-8', 'no-such-charset'])('bytes that are not %s give no text', (charset) => {
  expect(decodeExactly(IN_WINDOWS_1252, charset)).toBeUndefined();
});

test("a body's UTF-8 mark outranks the charset that the route declares", () => {
  const headers = { CamelCharsetName: 'windows-1252' };
  expect(textBody(new Exchange({ body: Buffer.from('\ufeff€ñ'), headers }), 'CSV')).toBe('€ñ');
});
