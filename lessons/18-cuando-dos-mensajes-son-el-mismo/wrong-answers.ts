import type { WrongAnswer } from '../runner/wrong-answer.js';

const file = 'reconocer.camel.yaml';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: 'a query that does not ask for the order',
    edits: [{ file, from: 'WHERE orden = :#${variable.orden} AND', to: 'WHERE' }],
    firstRed: 2,
    says: /drawn at random[^]*this orden and this momento/,
  },
  {
    mistake: "a route that looks for the story's other guia",
    edits: [
      { file, from: '${variable.huellas[guardada]} == ${variable.huella}', to: "${body} !contains 'OTRA'" },
    ],
    firstRed: 6,
    says: /drawn at random/,
  },
  {
    mistake: 'a key with its moment written out',
    edits: [{ file, from: "|| '-' || :#${variable.momento}", to: "|| '-entregada'" }],
    firstRed: 7,
    says: /another value in llave\n/,
  },
  {
    mistake: 'a warning for every notice',
    edits: [
      {
        file,
        from: '        - choice:',
        to: "        - log: { loggingLevel: WARN, message: 'CONFLICTO orden-${variable.orden}-${variable.momento}' }\n        - choice:",
      },
    ],
    firstRed: 8,
    says: /notices that are no conflict/,
  },
];
