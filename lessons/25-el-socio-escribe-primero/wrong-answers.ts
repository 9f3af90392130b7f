import type { WrongAnswer } from '../runner/wrong-answer.js';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: 'an order that is known by its envelope',
    edits: [{ file: 'socio.camel.yaml', from: 'jsonpath: $.orden', to: "simple: '${variable.intercambio}'" }],
    firstRed: 3,
    says: /A control number changes when the order is sent again/,
  },
  {
    mistake: 'a notice that is dated by the clock',
    edits: [{ file: 'de-850.jsonata', from: 'header.date & "T00:00:00Z"', to: '$now()' }],
    firstRed: 4,
    says: /nothing from the envelope or the clock/,
  },
  {
    mistake: 'a price that may be left out',
    edits: [{ file: 'socio-850.guide.yaml', from: 'unitPrice: required', to: '' }],
    firstRed: 5,
    says: /API: -\n[^]*must require PO104[^]*A "-" means that there is none/,
  },
  {
    mistake: 'a list of codes for a unit that may be left out',
    edits: [{ file: 'socio-850.guide.yaml', from: 'usage: required, ', to: '' }],
    firstRed: 6,
    says: /needs usage: required too/,
  },
];
