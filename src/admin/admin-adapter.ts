import { isUtf8 } from 'node:buffer';
import { BadRequestException, ServiceUnavailableException, UnauthorizedException } from '@nestjs/common';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { parseJson, stringifyJson } from '../engine/json.js';
import type { AdminToken } from './admin-token.js';
import { sendProblem, type Reply } from './problems.js';

const MAX_BODY_BYTES = 1024 * 1024;
/** Past any name that the ledger takes, so that it is the schemas which refuse, and say why. */
const MAX_PARAMETER_LENGTH = 4096;
const API_PATH = /^\/api(?:[/?]|$)/;

/** Whatever its declared type: `curl -d` calls JSON a form. */
function readBody(bytes: Buffer): unknown {
  if (!isUtf8(bytes)) throw new BadRequestException('The body is not UTF-8.');
  const text = bytes.toString();
  return text.trim() === '' ? undefined : parseJson(text);
}

/** The listener's HTTP: the token is checked before any body is read, and numbers keep all their digits. */
export function createAdminAdapter(token: AdminToken): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_BODY_BYTES,
    routerOptions: { maxParamLength: MAX_PARAMETER_LENGTH },
    frameworkErrors: (_error: Error, _request: unknown, reply: unknown) =>
      sendProblem(reply as Reply, 400, 'The path is too long, or is not percent-encoded UTF-8.'),
  });
  const server = adapter.getInstance();

  server.addHook('onRequest', async (request, reply) => {
    // The matched route decides, however the path was spelt.
    if (!API_PATH.test(request.routeOptions.url ?? request.url)) return;
    reply.header('Cache-Control', 'no-store');
    if (!(await token.prepare()))
      throw new ServiceUnavailableException('The data folder cannot keep a token. Set ADMIN_TOKEN.');
    if (!token.accepts(request.headers.authorization)) {
      throw new UnauthorizedException(
        'Send "Authorization: Bearer" with ADMIN_TOKEN, or else with the file admin-token of the data folder.',
      );
    }
  });
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request: unknown, bytes: Buffer) =>
    Promise.resolve(bytes).then(readBody),
  );
  server.setReplySerializer((payload) => stringifyJson(payload));
  return adapter;
}
