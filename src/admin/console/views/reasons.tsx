import type { ComponentChildren } from 'preact';
import { post } from '../api.js';
import { decide, DecisionButton } from '../decide.js';
import { MASKED } from '../format.js';
import { say } from '../language.js';
import type { Decision } from '../shapes/ledger.js';

/** The reasons of a list's decisions. One that is revealed stays so only until the operator leaves the list. */
export class Reasons {
  private readonly revealed = new Map<number, string | null>();

  draw(decision: number | null, reason: string | null): ComponentChildren {
    if (decision === null || !reason?.includes(MASKED)) return reason;
    return (
      this.revealed.get(decision) ?? (
        <>
          {reason}{' '}
          <DecisionButton look="small" onClick={() => this.ask(decision)}>
            {say('Reveal the reason', 'Mostrar el motivo')}
          </DecisionButton>
        </>
      )
    );
  }

  private ask(decision: number): void {
    decide({
      title: say('Reveal the reason', 'Mostrar el motivo'),
      consequence: say(
        'It shows whole until you leave this page. Your name and reason go on record.',
        'Se ve completo hasta que salgas de esta página. Tu nombre y tu motivo quedan registrados.',
      ),
      verb: say('Reveal', 'Mostrar'),
      act: async (author) => {
        this.revealed.set(decision, (await post<Decision>(['decisions', decision, 'reveal'], author)).motivo);
        return say('Revealed, and on record.', 'Mostrado y registrado.');
      },
    });
  }
}
