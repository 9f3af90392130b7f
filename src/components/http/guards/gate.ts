import type { IncomingMessage } from 'node:http';
import { isSameSecret } from '../../../environment/same-secret.js';
import type { Current } from '../../../environment/secret-file.js';
import type { Settings } from '../../../environment/settings.js';
import { UTF_8 } from '../../../message/text.js';
import type { SharedRedis } from '../../../storage/redis.js';
import { decodeText } from '../charsets.js';
import { formOf, parseQuery, type Form } from '../form.js';
import type { InboundOptions } from '../inbound-options.js';
import { MULTIPART, parseMultipart, type Multipart } from '../multipart.js';
import type { Match } from '../paths.js';
import { Refusal, retryAfter } from '../reply.js';
import { inflated, readBody } from '../request-body.js';
import type { Signer } from '../signatures/scheme.js';
import { mediaTypeOf } from '../wire-headers.js';
import { addressList, networkOf, senderAddress, type AddressTest } from './addresses.js';
import { rateLimit, type RateLimit } from './rate-limit.js';

export interface Received extends Partial<Multipart> {
  /** Text, but for a multipart form that holds bytes which are not. */
  body: string | Buffer;
  query: Form;
}

/**
 * What the guards let through: a message for the route, or the answer to a sender that is only checking the address.
 */
type Admitted = Received | { challenge: string };

/** One door's guards. */
export class Gate {
  /** The headers in which the sender gives its event's id. */
  readonly idHeaders: readonly string[] | undefined;
  private readonly isProxy: AddressTest | undefined;
  private readonly isAllowed: AddressTest | undefined;
  private readonly waitFor: RateLimit | undefined;
  private readonly isVerifyToken: ((token: string) => boolean) | undefined;

  constructor(
    private readonly given: InboundOptions,
    private readonly currentSigner: Current<Signer | undefined>,
    settings: Settings,
    redis: SharedRedis | undefined,
  ) {
    const { allow, trustedProxies, verifyToken } = given;
    const proxies = trustedProxies ?? settings.values.TRUSTED_PROXIES;
    this.idHeaders = currentSigner()?.idHeaders;
    this.isProxy = proxies && addressList(proxies, trustedProxies ? '"trustedProxies"' : 'TRUSTED_PROXIES');
    this.isAllowed = allow && addressList(allow, '"allow"');
    this.waitFor = given.rateLimit && rateLimit(given.rateLimit, given.method.join() + given.path, redis);
    this.isVerifyToken = verifyToken === undefined ? undefined : (token) => isSameSecret(token, verifyToken);
  }

  addressOf(request: IncomingMessage): string {
    return senderAddress(request, this.isProxy);
  }

  /** Runs the guards, the cheapest first. Nothing is inflated or decoded until the sender is known. */
  async admit(request: IncomingMessage, { rawQuery }: Match<unknown>, address: string): Promise<Admitted> {
    if (this.isAllowed?.(address) === false) {
      throw new Refusal(403, `The address ${address} may not send to this door.`);
    }
    const wait = this.waitFor ? await this.waitFor(networkOf(address)) : 0;
    if (wait > 0) {
      throw new Refusal(429, 'This address is over its rate limit. Send again later.', retryAfter(wait));
    }
    const { maxBodySize, method, charset } = this.given;
    if (this.isVerifyToken && request.method === 'GET') {
      const query = parseQuery(rawQuery, charset);
      if ('hub.mode' in query || !method.includes('GET')) return { challenge: this.metaChallenge(query) };
    }

    const sent = await readBody(request, maxBodySize);
    const signer = this.currentSigner();
    signer?.verify(request, sent);
    const { 'content-encoding': encoding, 'content-type': type } = request.headers;
    const bytes = encoding === undefined ? sent : await inflated(sent, encoding, maxBodySize);
    const content =
      mediaTypeOf(type) === MULTIPART
        ? { body: UTF_8.decode(bytes) ?? bytes, ...(await parseMultipart(bytes, type, this.given)) }
        : { body: decodeText(bytes, type, charset), form: formOf(bytes, type, charset) };
    const challenge = signer?.inspect?.(typeof content.body === 'string' ? content.body : '', content.form);
    return challenge === undefined ? { ...content, query: parseQuery(rawQuery, charset) } : { challenge };
  }

  private metaChallenge(query: Form): string {
    const { 'hub.mode': mode, 'hub.verify_token': token, 'hub.challenge': challenge } = query;
    const isRight = mode === 'subscribe' && typeof token === 'string' && this.isVerifyToken?.(token);
    if (isRight && typeof challenge === 'string') return challenge;
    throw new Refusal(
      403,
      'A GET here needs hub.mode=subscribe, the right hub.verify_token and a hub.challenge.',
    );
  }
}
