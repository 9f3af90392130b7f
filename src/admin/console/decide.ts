import { messageOf } from './api.js';
import { h, type Child } from './dom.js';
import { say } from './language.js';
import { button, field } from './parts.js';
import { stage } from './stage.js';

const OPERATOR = 'arriero.operator';

export interface Author {
  by: string;
  reason?: string;
}

export interface Question {
  title: string;
  /** What will happen, in a sentence or two. */
  consequence: string;
  verb: string;
  isReasonOptional?: boolean;
  /** For an act that records neither who nor why. */
  isAnonymous?: boolean;
  /** More fields, above the reason. */
  fields?: Child;
  /** Gives what to announce. A long one reports as it goes, and stops between steps once `signal` aborts. */
  act(author: Author, report: (text: string) => void, signal: AbortSignal): Promise<string>;
}

/** Asks who and why, then acts. The dialog is outside the view, so no refresh touches what is typed in it. */
export function decide(question: Question): void {
  const name = localStorage.getItem(OPERATOR) ?? '';
  const by = h('input', { required: true, maxlength: 200, value: name, autofocus: name === '' });
  const reason = h('input', {
    required: !question.isReasonOptional,
    maxlength: 2000,
    autofocus: name !== '',
  });
  const progress = h('p', { class: 'notice busy', role: 'status' });
  const problem = h('p', { class: 'notice bad', role: 'alert' });
  const confirm = h('button', { class: 'button primary' }, question.verb);
  const closing = new AbortController();

  async function act(): Promise<void> {
    localStorage.setItem(OPERATOR, by.value.trim());
    confirm.disabled = true;
    problem.replaceChildren();
    try {
      const author = { by: by.value, reason: reason.value || undefined };
      stage.announce(await question.act(author, (text) => (progress.textContent = text), closing.signal));
      dialog.close();
    } catch (error) {
      if (dialog.open) problem.textContent = messageOf(error);
      else stage.announce(messageOf(error));
      confirm.disabled = false;
      (question.isAnonymous ? confirm : reason).focus();
    }
    stage.dispatchEvent(new Event('decided'));
    await stage.refresh();
  }

  const submit = (event: Event): void => {
    event.preventDefault();
    void act();
  };
  const close = (): void => {
    closing.abort();
    dialog.remove();
    if (document.activeElement === document.body) stage.element.focus({ preventScroll: true });
  };
  const why = question.isReasonOptional
    ? say('Reason (optional)', 'Motivo (opcional)')
    : say('Reason', 'Motivo');
  const cancel = button(say('Cancel', 'Cancelar'), () => dialog.close());
  const dialog = h(
    'dialog',
    { 'aria-label': question.title, close },
    h(
      'form',
      { submit },
      h('h2', {}, question.title),
      h('p', {}, question.consequence),
      !question.isAnonymous && field(say('Your name', 'Tu nombre'), by),
      question.fields,
      !question.isAnonymous && field(why, reason),
      progress,
      problem,
      h('div', { class: 'actions' }, cancel, confirm),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
