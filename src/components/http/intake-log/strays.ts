import type { IncomingMessage } from 'node:http';
import { distance } from 'fastest-levenshtein';
import { MASKED } from '../../../environment/mask.js';
import type { Gate } from '../guards/gate.js';
import type { Address, Unrouted } from '../paths.js';
import type { IntakeLog } from './intake-log.js';
import { idIn } from './result.js';

/** Stands for the door of a request whose path is no door's. No path can hold this character. */
const NO_DOOR = '*';

const MAX_PARTS = 6;
const WORD = /^[a-z][a-z_-]{0,29}\d?$/i;
const TYPOS = 2;

/** Puts in the intake log the requests that no route takes, such as those of a sender who has the address wrong. */
export class Strays {
  private readonly gates = new Map<string, Gate>();

  addDoor(path: string, gate: Gate): void {
    this.gates.set(path, gate);
  }

  record(log: IntakeLog, request: IncomingMessage, refusal: Unrouted<Address>, correlation: string): void {
    const isPathKnown = refusal.owners.length > 0;
    const door = isPathKnown ? refusal.owners.find(({ path }) => this.gates.has(path))?.path : NO_DOOR;
    if (!log.kept || door === undefined) return;
    const reason = isPathKnown ? 'wrong method' : 'no such door';
    const { status, message } = refusal;
    const entry = { door, at: Date.now(), status, reason, event: null, sender: null, times: 1 };
    log.addStray({ ...entry, result: 'refused' }, () => {
      const gates = [...this.gates.values()];
      const idHeaders = gates.flatMap((gate) => gate.idHeaders ?? []);
      return {
        event: idIn(request, idHeaders),
        sender: (this.gates.get(door) ?? gates[0])?.addressOf(request) ?? null,
        detail: `${request.method ?? ''} ${isPathKnown ? door : this.outlineOf(request.url ?? '')}: ${message}`,
        correlation,
      };
    });
  }

  /**
   * A path may name a person or hold a token. Enough is kept to see a sender's slip: a first part that is a word, and
   * later ones that are nearly a part of some door's path.
   */
  private outlineOf(url: string): string {
    const known = [...this.gates.keys()].flatMap((path) => path.split('/')).filter((part) => WORD.test(part));
    const isNearlyKnown = (part: string): boolean =>
      known.some((each) => distance(each, part.toLowerCase()) <= Math.min(TYPOS, each.length / 4));
    const parts = url.replace(/\?.*/s, '').split('/').slice(1);
    const shown = parts
      .slice(0, MAX_PARTS)
      .map((part, at) =>
        part === '' || (WORD.test(part) && (at === 0 || isNearlyKnown(part))) ? part : MASKED,
      );
    return `/${shown.join('/')}${parts.length > MAX_PARTS ? '/…' : ''}`;
  }
}
