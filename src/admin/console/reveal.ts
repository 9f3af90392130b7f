import { post } from './api.js';
import { decide } from './decide.js';
import type { Child } from './dom.js';
import { say } from './language.js';
import { button } from './parts.js';
import { stage } from './stage.js';

/** A document's unmasked copy, kept only until the operator leaves its view. */
export class Reveal<Shown> {
  shown: Shown | undefined;

  constructor(private readonly path: string[]) {}

  button(): Child {
    if (!this.shown) return button(say('Reveal masked fields', 'Mostrar campos ocultos'), () => this.ask());
    return button(say('Mask again', 'Volver a ocultar'), () => {
      this.shown = undefined;
      stage.redraw();
    });
  }

  private ask(): void {
    decide({
      title: say('Reveal masked fields', 'Mostrar campos ocultos'),
      consequence: say(
        'Personal data shows until you leave this page. Your name and reason go on record.',
        'Los datos personales se ven hasta que salgas de esta página. Tu nombre y tu motivo quedan registrados.',
      ),
      verb: say('Reveal', 'Mostrar'),
      act: async (author) => {
        this.shown = await post<Shown>([...this.path, 'reveal'], author);
        return say('Revealed, and on record.', 'Mostrado y registrado.');
      },
    });
  }
}
