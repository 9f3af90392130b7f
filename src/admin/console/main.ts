import { ApiError, get, token } from './api.js';
import { h, patch, type Child } from './dom.js';
import { language, say, switchLanguage } from './language.js';
import { menu, SECTIONS } from './menu.js';
import { currentPlace, href, takeTokenFromAddress, type View } from './navigation.js';
import { button } from './parts.js';
import type { Attention, Overview } from './shapes.js';
import { signInForm } from './sign-in.js';
import { stage } from './stage.js';

const REFRESH_MS = 2000;
const TALLY_MS = 10_000;
const THEME = 'arriero.theme';

const sidebar = h('aside');
const entrance = h('main', { class: 'entrance' });
let attention: Attention | undefined;
let shownPath: string | undefined;
let wasRefused = false;

const nowhere: View = () =>
  Promise.reject(new ApiError(404, say('The console has no such page.', 'La consola no tiene esa página.')));

function theme(): string {
  return (
    localStorage.getItem(THEME) ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')
  );
}

function switchTheme(): void {
  localStorage.setItem(THEME, theme() === 'dark' ? 'light' : 'dark');
  drawFrame();
}

function languageButton(): Child {
  const click = (): void => {
    switchLanguage();
    drawFrame();
    stage.redraw();
  };
  return h(
    'button',
    { type: 'button', class: 'button quiet', lang: say('es', 'en'), click },
    say('Español', 'English'),
  );
}

function signIn(secret: string): void {
  token.set(secret);
  visit();
}

function signOut(isRefusal: boolean): void {
  token.forget();
  wasRefused = isRefusal;
  visit();
}

function drawFrame(): void {
  document.documentElement.lang = language();
  document.documentElement.dataset.theme = localStorage.getItem(THEME) ?? '';
  if (token.get() === null) return patch(entrance, signInForm(wasRefused, signIn, languageButton()));
  const tools = [
    languageButton(),
    button(theme() === 'dark' ? say('Light', 'Claro') : say('Dark', 'Oscuro'), switchTheme, 'quiet'),
    button(say('Sign out', 'Salir'), () => signOut(false), 'quiet'),
  ];
  patch(sidebar, menu(currentPlace().section, attention, tools));
}

function isWatched(): boolean {
  return token.get() !== null && !document.hidden;
}

async function refreshTallies(): Promise<void> {
  if (!isWatched()) return;
  // The view reports a router that is away, and routes with no ledger have nothing to tally.
  attention = (await get<Overview>(['overview'], { hours: 1 }).catch(() => undefined))?.atencion;
  drawFrame();
}

function visit(): void {
  takeTokenFromAddress();
  document.querySelector('dialog')?.close();
  if (token.get() === null) {
    shownPath = undefined;
    stage.show(undefined);
    entrance.replaceChildren();
    document.body.replaceChildren(entrance);
    drawFrame();
    entrance.querySelector('input')?.focus();
    return;
  }
  if (!sidebar.isConnected) document.body.replaceChildren(sidebar, stage.element, stage.toast);
  const place = currentPlace();
  const path = href([place.section, ...place.parts]);
  const isSamePage = path === shownPath;
  shownPath = path;
  drawFrame();
  stage.show(SECTIONS.find(({ name }) => name === place.section)?.open(place) ?? nowhere, isSamePage);
  if (isSamePage) return;
  stage.element.focus({ preventScroll: true });
  scrollTo(0, 0);
  void refreshTallies();
}

function refreshView(): void {
  if (isWatched() && !stage.isLoading) void stage.refresh();
}

addEventListener('hashchange', visit);
addEventListener('keydown', (event) => {
  const isTyping = event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
  if (event.key !== '/' || event.ctrlKey || event.metaKey || isTyping) return;
  event.preventDefault();
  sidebar.querySelector('input')?.focus();
});
document.addEventListener('visibilitychange', refreshView);
stage.addEventListener('unauthorised', () => signOut(true));
stage.addEventListener('decided', () => void refreshTallies());
setInterval(refreshView, REFRESH_MS);
setInterval(() => void refreshTallies(), TALLY_MS);
visit();
