import { h, type Child } from './dom.js';
import { say } from './language.js';
import { field } from './parts.js';

export function signInForm(wasRefused: boolean, enter: (secret: string) => void, extra: Child): Child {
  const submit = (event: Event): void => {
    event.preventDefault();
    enter((event.target as HTMLFormElement).querySelector('input')?.value ?? '');
  };
  const where = say(
    'The token is ADMIN_TOKEN, or else the file admin-token in the data folder. It is kept until this tab closes.',
    'El token es ADMIN_TOKEN o, si no, el archivo admin-token de la carpeta de datos. Se guarda hasta cerrar esta pestaña.',
  );
  const refusal = say('The router refused that token.', 'El enrutador rechazó ese token.');
  return h(
    'form',
    { class: 'sign-in card', submit },
    h('h1', { class: 'brand' }, h('img', { src: 'console/icon.svg', alt: '' }), 'Arriero'),
    h('p', {}, where),
    field('Token', h('input', { type: 'password', required: true, autocomplete: 'off' })),
    wasRefused && h('p', { class: 'notice bad', role: 'alert' }, refusal),
    h('div', { class: 'actions' }, extra, h('button', { class: 'button primary' }, say('Sign in', 'Entrar'))),
  );
}
