import type { WrongAnswer } from '../runner/wrong-answer.js';

const file = 'rescate.camel.yaml';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: 'a sweep that hands on the whole event',
    edits: [{ file, from: '        - setBody: { jsonpath: $.aviso }\n', to: '' }],
    firstRed: 3,
    says: /wants the aviso alone/,
  },
  {
    mistake: 'a cursor whose path starts at the page',
    edits: [{ file, from: 'cursor: $.folio', to: 'cursor: $.eventos.folio' }],
    firstRed: 3,
    says: /found no cursor in an event/,
  },
  {
    mistake: 'a sweep at a quarter past each hour',
    edits: [{ file, from: "'*/15 * * * *'", to: "'15 * * * *'" }],
    firstRed: 6,
    says: /rescate: 60 min[^]*Put that line back/,
  },
];
