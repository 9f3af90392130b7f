import type { IncomingMessage } from 'node:http';
import type { Settings } from '../../../engine/settings.js';
import type { SharedRedis } from '../../../storage/redis.js';
import { decodeText } from '../charsets.js';
import { formOf, type Form } from '../form.js';
import { signerOf, type InboundOptions } from '../inbound-options.js';
import type { Match } from '../paths.js';
import { Refusal, retryAfter } from '../reply.js';
import { inflated, readBody } from '../request-body.js';
import { tokenMatcher } from '../signatures/bearer.js';
import type { Signer } from '../signatures/scheme.js';
import { addressList, networkOf, senderAddress, type AddressTest } from './addresses.js';
import { rateLimit, type RateLimit } from './rate-limit.js';

/** A message for the route, or the answer to a sender that is only checking the address. */
type Admitted = { text: string; form: Form | undefined } | { challenge: string };

/** One door's guards. */
export class Gate {
  readonly signer: Signer | undefined;
  private readonly isProxy: AddressTest | undefined;
  private readonly isAllowed: AddressTest | undefined;
  private readonly waitFor: RateLimit | undefined;
  private readonly isVerifyToken: ((token: string) => boolean) | undefined;

  constructor(
    private readonly given: InboundOptions,
    settings: Settings,
    redis: SharedRedis | undefined,
  ) {
    const { allow, trustedProxies, verifyToken } = given;
    const proxies = trustedProxies ?? settings.values.TRUSTED_PROXIES;
    this.signer = signerOf(given);
    this.isProxy = proxies && addressList(proxies, trustedProxies ? '"trustedProxies"' : 'TRUSTED_PROXIES');
    this.isAllowed = allow && addressList(allow, '"allow"');
    this.waitFor = given.rateLimit && rateLimit(given.rateLimit, given.method.join() + given.path, redis);
    this.isVerifyToken = verifyToken === undefined ? undefined : tokenMatcher([verifyToken]);
  }

  addressOf(request: IncomingMessage): string {
    return senderAddress(request, this.isProxy);
  }

  /** Cheapest guard first, and nothing is inflated or decoded until the sender is known. */
  async admit(request: IncomingMessage, { query }: Match<unknown>, address: string): Promise<Admitted> {
    if (this.isAllowed?.(address) === false) {
      throw new Refusal(403, `The address ${address} may not send to this door.`);
    }
    const wait = this.waitFor ? await this.waitFor(networkOf(address)) : 0;
    if (wait > 0) {
      throw new Refusal(429, 'This address is over its rate limit. Send again later.', retryAfter(wait));
    }
    const { maxBodySize, method } = this.given;
    if (this.isVerifyToken && request.method === 'GET' && ('hub.mode' in query || !method.includes('GET'))) {
      return { challenge: this.metaChallenge(query) };
    }

    const sent = await readBody(request, maxBodySize);
    this.signer?.verify(request, sent);
    const { 'content-encoding': encoding, 'content-type': type } = request.headers;
    const text = decodeText(
      encoding === undefined ? sent : await inflated(sent, encoding, maxBodySize),
      type,
    );
    const form = formOf(text, type);
    const challenge = this.signer?.inspect?.(text, form);
    return challenge === undefined ? { text, form } : { challenge };
  }

  private metaChallenge(query: Match<unknown>['query']): string {
    const { 'hub.mode': mode, 'hub.verify_token': token, 'hub.challenge': challenge } = query;
    const isRight = mode === 'subscribe' && typeof token === 'string' && this.isVerifyToken?.(token);
    if (isRight && typeof challenge === 'string') return challenge;
    throw new Refusal(
      403,
      'A GET here needs hub.mode=subscribe, the right hub.verify_token and a hub.challenge.',
    );
  }
}
