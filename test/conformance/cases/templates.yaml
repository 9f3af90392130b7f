- name: mustache escapes
  files: { t.mustache: "{{body.name}} {{{body.name}}} {{&body.name}}" }
  steps:
    - to: 'mustache:file:{{dir}}/t.mustache'
  send: { body: { name: "A<b>&'\"=/", n: 0, e: '', f: 'false', items: [{ s: a }, { s: b }], none: [] }, headers: { Who: me }, variables: { v: y }, properties: { p: z } }

- name: mustache reads the message
  files: { t.mustache: "{{headers.who}} {{header.Who}} {{variables.v}} {{variable.v}} [{{body.absent.x}}] {{{body.items}}}" }
  steps:
    - to: 'mustache:file:{{dir}}/t.mustache'
  send: { body: { name: "A<b>&'\"=/", n: 0, e: '', f: 'false', items: [{ s: a }, { s: b }], none: [] }, headers: { Who: me }, variables: { v: y }, properties: { p: z } }

- name: mustache reads properties
  files: { t.mustache: "{{exchangeProperties.p}}|{{exchangeProperty.p}}" }
  steps:
    - to: 'mustache:file:{{dir}}/t.mustache'
  send: { body: { name: "A<b>&'\"=/", n: 0, e: '', f: 'false', items: [{ s: a }, { s: b }], none: [] }, headers: { Who: me }, variables: { v: y }, properties: { p: z } }
  differs:
    reason: A Mustache template can read the exchange's properties without `allowContextMapAll`.
    gives: { replies/0/body: z|z }

- name: mustache repeats sections
  files: { t.mustache: "{{#body.items}}\n{{s}}{{headers.Who}}\n{{/body.items}}\n{{^body.none}}none{{/body.none}}{{! c }}" }
  steps:
    - to: 'mustache:file:{{dir}}/t.mustache'
  send: { body: { name: "A<b>&'\"=/", n: 0, e: '', f: 'false', items: [{ s: a }, { s: b }], none: [] }, headers: { Who: me }, variables: { v: y }, properties: { p: z } }

- name: mustache judges values
  files: { t.mustache: "{{#body.n}}n{{/body.n}}{{#body.e}}e{{/body.e}}{{#body.f}}f{{/body.f}}" }
  steps:
    - to: 'mustache:file:{{dir}}/t.mustache'
  send: { body: { name: "A<b>&'\"=/", n: 0, e: '', f: 'false', items: [{ s: a }, { s: b }], none: [] }, headers: { Who: me }, variables: { v: y }, properties: { p: z } }

- name: mustache reaches no prototype
  files: { t.mustache: "[{{body.constructor}}{{body.constructor.name}}{{body.__proto__}}]" }
  steps:
    - to: 'mustache:file:{{dir}}/t.mustache'
  send: { body: { name: "A<b>&'\"=/", n: 0, e: '', f: 'false', items: [{ s: a }, { s: b }], none: [] }, headers: { Who: me }, variables: { v: y }, properties: { p: z } }

- name: language with a constant file
  files: { t.txt: " Dear ${body}\n" }
  steps:
    - to: 'language:constant:resource:file:{{dir}}/t.txt'
  send: { body: Ana }

- name: language with a Simple file
  files: { t.txt: " Dear ${body}\n" }
  steps:
    - to: 'language:simple:file:{{dir}}/t.txt'
  send: { body: Ana }

- name: language with inline text
  files: { t.txt: " Dear ${body}\n" }
  steps:
    - to: 'language:simple:Hi ${body}'
  send: { body: Ana }

- name: language with encoded text
  files: { t.txt: " Dear ${body}\n" }
  steps:
    - to: 'language:simple:Hi%20%24%7Bbody%7D'
  send: { body: Ana }

- name: language with no transform
  files: { t.txt: " Dear ${body}\n" }
  steps:
    - to: 'language:simple:Hi?transform=false'
  send: { body: Ana }
