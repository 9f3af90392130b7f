import { Mask } from '../../engine/mask.js';
import { MAX_REPLY_LENGTH, recordable } from './outcome.js';

const MAX_SENDS = 4;
const SECRET_WORDS = [
  'password',
  'passwd',
  'secret',
  'token',
  'apikey',
  'assertion',
  'authorization',
  'contrasena',
];
const secrets = new Mask({ values: { MASK_FIELDS: SECRET_WORDS.map((word) => `*${word}*`) } });
/** Nearly every body fails this test, and is spared the mask. */
const MAY_HOLD_SECRET = /passw|secret|token|api.?key|assertion|authorization|contrase/i;

/** What one attempt sent, for `intento.enviado`. The last sends are kept, since they decided its outcome. */
export class Sent {
  private readonly sends: string[] = [];

  readonly note = (what: string, body?: Buffer): void => {
    const send = body ? `${what} ${body.toString('utf8', 0, MAX_REPLY_LENGTH)}` : what;
    const isCut = body !== undefined && body.length > MAX_REPLY_LENGTH;
    if (this.sends.push(isCut ? `${send}…` : send) > MAX_SENDS) this.sends.shift();
  };

  /** A route may log in before it delivers, with its credentials in a body. */
  text(): string | null {
    const lines = this.sends.map((send) =>
      recordable(MAY_HOLD_SECRET.test(send) ? secrets.text(send) : send),
    );
    return lines.join('\n') || null;
  }
}
