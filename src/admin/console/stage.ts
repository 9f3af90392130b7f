import { ApiError, messageOf } from './api.js';
import { h, patch, type Child } from './dom.js';
import { say } from './language.js';
import type { View } from './navigation.js';
import { button, empty } from './parts.js';

/** Shows one view and keeps it fresh. Its events are `unauthorised` and `decided`. */
class Stage extends EventTarget {
  readonly element = h('main', { tabindex: -1 });
  readonly toast = h('div', { class: 'toast', role: 'status' });
  /** Whether an answer is awaited. */
  isLoading = false;

  private view: View | undefined;
  private draw: (() => Child) | undefined;
  private failure: unknown;
  private turn = 0;
  private toastTimer: number | undefined;

  /** With `inPlace`, as when a filter changes, the old view stays until the new one has loaded. */
  show(view: View | undefined, inPlace = false): void {
    this.view = view;
    if (!inPlace) {
      this.draw = this.failure = undefined;
      this.element.replaceChildren();
      this.redraw();
    }
    void this.refresh(true);
  }

  async refresh(isFirst = false): Promise<void> {
    const turn = ++this.turn;
    this.isLoading = true;
    const result = await Promise.resolve(this.view?.()).then(
      (draw) => ({ draw, failure: undefined }),
      (failure: unknown) => ({ draw: isFirst ? undefined : this.draw, failure }),
    );
    // A slow answer must not cover a newer one.
    if (turn !== this.turn) return;
    this.isLoading = false;
    ({ draw: this.draw, failure: this.failure } = result);
    if (this.failure instanceof ApiError && this.failure.status === 401)
      this.dispatchEvent(new Event('unauthorised'));
    else this.redraw();
  }

  redraw(): void {
    const hadFocus = this.element.contains(document.activeElement);
    patch(this.element, this.content());
    if (hadFocus && !this.element.contains(document.activeElement))
      this.element.focus({ preventScroll: true });
    const heading = this.element.querySelector('h1')?.textContent;
    document.title = heading ? `${heading} · Arriero` : 'Arriero';
  }

  announce(text: string): void {
    this.toast.textContent = text;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => this.toast.replaceChildren(), 8000);
  }

  private content(): Child {
    const { draw, failure } = this;
    if (draw) {
      const stale = say('This is the last that it said.', 'Esto es lo último que dijo.');
      const warning = h('p', { class: 'stale notice bad', role: 'alert' }, `${messageOf(failure)} ${stale}`);
      return [failure !== undefined && warning, draw()];
    }
    if (failure === undefined) {
      const bars = [h('i'), h('i'), h('i')];
      return h(
        'div',
        { class: 'loading', role: 'progressbar', 'aria-label': say('Loading', 'Cargando') },
        bars,
      );
    }
    const isMissing = failure instanceof ApiError && failure.status === 404;
    const title = isMissing ? say('Not found', 'No se encontró') : say('Could not load', 'No se pudo cargar');
    const again = button(say('Try again', 'Volver a intentar'), () => void this.refresh());
    return h('div', { class: 'failure card', role: 'alert' }, empty(title, messageOf(failure), again));
  }
}

export const stage = new Stage();
