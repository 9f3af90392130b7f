import type { WrongAnswer } from '../runner/wrong-answer.js';

const file = 'canal-api.camel.yaml';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: 'a key made of the moment alone',
    edits: [{ file, from: '${variable.idempotencia}', to: '${variable.momento}' }],
    firstRed: 2,
    says: /drawn at random[^]*each order needs its own/,
  },
  {
    mistake: 'a route that takes a 422 for a rejection, and swallows every other status',
    edits: [
      {
        file,
        from: "        - to: '{{env:API_URL}}'",
        to: "        - to: '{{env:API_URL}}?throwExceptionOnFailure=false'\n        - filter:\n            simple: ${header.CamelHttpResponseCode} == 422\n            steps:\n              - setVariable: { name: desenlace, constant: rechazada }",
      },
    ],
    firstRed: 3,
    says: /drawn at random[^]*ended with no error/,
  },
  {
    mistake: "a key that only the order's first moment gets",
    edits: [
      {
        file,
        from: '        - setHeader:\n            name: Idempotency-Key\n            simple: ${variable.idempotencia}',
        to: "        - filter:\n            simple: ${variable.momento} == 'creada'\n            steps:\n              - setHeader: { name: Idempotency-Key, simple: '${variable.idempotencia}' }",
      },
    ],
    firstRed: 5,
    says: /drawn at random[^]*had no Idempotency-Key/,
  },
];
