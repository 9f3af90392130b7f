// The span of a request to a door, under OpenTelemetry's semantic conventions for HTTP servers.
import type { IncomingMessage } from 'node:http';
import { SpanKind } from '@opentelemetry/api';
import { activeContext, contextOfHeaders, inSpan, markFailed } from '../../environment/spans.js';
import type { Address, Match } from './paths.js';
import type { Reply } from './reply.js';

/** `answer` must not reject. The query and the parts of a path that vary are the sender's data, and are left out. */
export function inDoorSpan(
  { method = 'GET', headers, httpVersion }: IncomingMessage,
  { target: door, path }: Match<Address>,
  answer: () => Promise<Reply>,
): Promise<Reply> {
  const attributes = {
    'http.request.method': method,
    'http.route': door.path,
    'url.path': path === door.path ? path : undefined,
    'url.scheme': 'http',
    'network.protocol.version': httpVersion,
  };
  // A host that instruments `node:http` has begun the server's span already, and this one goes inside it.
  const hostContext = activeContext();
  const kind = hostContext ? SpanKind.INTERNAL : SpanKind.SERVER;
  const parent = hostContext ?? contextOfHeaders(headers);
  return inSpan({ name: `${method} ${door.path}`, kind, attributes, parent }, async (span) => {
    const reply = await answer();
    span.setAttribute('http.response.status_code', reply.status);
    // A 4xx is the sender's fault, and no error of the server.
    if (reply.status >= 500) markFailed(span, String(reply.status));
    return reply;
  });
}
