import type { WrongAnswer } from '../runner/wrong-answer.js';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: "a payment that always goes to the story's order",
    edits: [
      {
        file: 'puertas.camel.yaml',
        from: '{ name: llave, jsonpath: $.orden }\n        - to: workflow:pedido?',
        to: "{ name: llave, constant: '4001' }\n        - to: workflow:pedido?",
      },
    ],
    firstRed: 4,
    says: /drawn at random[^]*with the order in llave/,
  },
  {
    mistake: 'a Catch with no ResultPath',
    edits: [
      {
        file: 'pedido.asl.yaml',
        from: '[States.Timeout]\n        ResultPath: $.falla',
        to: '[States.Timeout]',
      },
    ],
    firstRed: 6,
    says: /saw: +apartado \(failed\)[^]*found nothing at \$\.sku\./,
  },
  {
    mistake: "a Choice on the story's postcode in place of a Catch",
    edits: [
      {
        file: 'pedido.asl.yaml',
        from: '    Next: Embarcar\n',
        to: "    Next: Cubre\n\n  Cubre:\n    Type: Choice\n    Choices: [{ Variable: $.cp, StringEquals: '99998', Next: Reembolsar }]\n    Default: Embarcar\n",
      },
      { file: 'pedido.asl.yaml', from: '[SinCobertura]', to: '[States.Timeout]' },
    ],
    firstRed: 7,
    says: /drawn at random[^]*\(failed\)[^]*Catch for SinCobertura/,
  },
];
