import type { WrongAnswer } from '../runner/wrong-answer.js';

const file = 'ordenes.camel.yaml';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: "a total that adds up only the story's two lines",
    edits: [
      {
        file: 'pedido.jsonata',
        from: '$sum(renglones.(cantidad * precio))',
        to: '$count(renglones) = 1 ? 259 : 499',
      },
    ],
    firstRed: 5,
    says: /drawn at random/,
  },
  {
    mistake: 'a correlation id made from the order number',
    edits: [{ file, from: '${variable.correlacion}', to: 'compra-${variable.orden}' }],
    firstRed: 4,
    says: /drawn at random/,
  },
  {
    mistake: 'a literal in place of the placeholder',
    edits: [{ file, from: '{{env:TIENDA_DE_PRUEBA}}', to: 'T-000' }],
    firstRed: 6,
    says: /needs the placeholder/,
  },
];
