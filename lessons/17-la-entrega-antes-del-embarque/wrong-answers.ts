import type { WrongAnswer } from '../runner/wrong-answer.js';

const file = 'secuencia.camel.yaml';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: 'a delivery that waits for the payment',
    edits: [{ file, from: 'entregada: [embarcada]', to: 'entregada: [embarcada, pagada]' }],
    firstRed: 4,
  },
  {
    mistake: "the sample notice's time written out",
    edits: [
      { file: 'pagos.camel.yaml', from: 'jsonpath: $.pagada', to: "constant: '2026-02-03T09:05:00-06:00'" },
    ],
    firstRed: 7,
    says: /drawn at random/,
  },
  {
    mistake: 'a payment that waits for nothing',
    edits: [{ file, from: 'pagada: [creada]', to: 'pagada: []' }],
    firstRed: 8,
  },
];
