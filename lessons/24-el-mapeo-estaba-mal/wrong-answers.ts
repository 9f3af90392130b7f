import type { WrongAnswer } from '../runner/wrong-answer.js';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: 'a total from the first line alone',
    edits: [{ file: 'pedido.jsonata', from: '$variables.total', to: 'renglones[0].(cantidad * precio)' }],
    firstRed: 3,
    says: /drawn at random[^]*over all the lines/,
  },
  {
    mistake: 'a correction under the key of what it corrects',
    edits: [{ file: 'canal-api.camel.yaml', from: '${variable.idempotencia}', to: '${variable.llave}' }],
    firstRed: 6,
    says: /HTTP 422[^]*a key of its own/,
  },
  {
    mistake: 'a PUT for every correction',
    edits: [
      {
        file: 'canal-api.camel.yaml',
        from: "${variable.anterior} in 'aceptada,no_se_sabe'",
        to: '${variable.revision} > 1',
      },
    ],
    firstRed: 7,
    says: /4003: not at the API .*HTTP 404[^]*nothing to replace/,
  },
];
