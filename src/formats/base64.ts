import { z } from 'zod';
import { defineFormat } from '../engine/definitions.js';
import { flag, integer, text } from '../environment/options.js';
import { decodeBase64 } from '../message/convert.js';
import { toBytes } from '../message/values.js';
import { textBody } from './text-body.js';

export const base64 = defineFormat({
  name: 'base64',
  description: 'Bytes to and from Base64 text.',
  options: z.strictObject({
    lineLength: integer()
      .default(76)
      .describe('The length of each written line, rounded down to a multiple of 4. 0 writes a single line.'),
    lineSeparator: text().default('\r\n').describe('The text that ends each written line.'),
    urlSafe: flag().default(false).describe('Whether to write `-` and `_` for `+` and `/`, and no padding.'),
  }),

  create({ lineLength, lineSeparator, urlSafe }) {
    const line = lineLength >= 4 ? new RegExp(`.{1,${lineLength - (lineLength % 4)}}`, 'g') : undefined;
    return {
      marshal(exchange) {
        const encoded = toBytes(exchange.body).toString(urlSafe ? 'base64url' : 'base64');
        exchange.body = line ? encoded.replace(line, (digits) => digits + lineSeparator) : encoded;
      },
      unmarshal(exchange) {
        exchange.body = decodeBase64(textBody(exchange, 'Base64').replaceAll(lineSeparator, ''));
      },
    };
  },
});
