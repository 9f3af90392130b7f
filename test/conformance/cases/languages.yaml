- name: jq
  language: jq
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }
  expressions:
    - '.name'
    - '.n'
    - '.ok'
    - '.no'
    - '.items'
    - '.items[0]'
    - '.items[].s'
    - 'empty'
    - '{a: .name, b: (.n + 1)}'
    - 'header("h")'
    - 'header("k")'
    - 'header("zz")'
    - 'header("zz"; "d")'
    - 'property("p")'
    - 'variable("v")'
    - '.name = header("h")'
    - '.name + 1'
    - '.['
    - text: 'nothing(1)'
      differs:
        reason: A jq function that does not exist stops the load, not each message.
        gives: { .: { refused: true } }

- name: jq as a condition
  language: jq
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }
  predicates:
    - '.n == 2'
    - '.n > 2'
    - '.name'
    - '.no'
    - 'empty'
    - '.items[].s == "a"'

- name: jq in Simple
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }
  expressions:
    - '${jq(.name)}'
    - 'Hi ${jq(.name)} ${jq(.items[0])}'
    - '${jq(.items | length)}'

- name: jq gives text
  steps:
    - setBody: { jq: { expression: '.name', resultType: java.lang.String } }
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }

- name: jq gives a map as text
  steps:
    - setBody: { jq: { expression: '.items[0]', resultType: java.lang.String } }
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }

- name: jq gives a number
  steps:
    - setBody: { jq: { expression: '.n', resultType: java.lang.Integer } }
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }

- name: jq in a text
  steps:
    - setBody: { jq: '{a: .name}' }
    - log: '${body}'
    - convertBodyTo: { type: String }
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }

- name: tokenize by commas
  steps:
    - split: { tokenize: { token: ',' }, steps: [log: '<${body}>'] }
  send: { body: "a, b,,c," }

- name: tokenize by line breaks
  steps:
    - split: { tokenize: { token: '\n' }, steps: [log: '<${body}>'] }
  send: { body: "a\nb\r\n\nc\n" }
  differs:
    reason: A line break as the token also takes the carriage return before it, so files from Windows split alike.
    gives: { logs/1: INFO <b> }

- name: tokenize by a regex
  steps:
    - split: { tokenize: { token: '\d+', regex: true }, steps: [log: '<${body}>'] }
  send: { body: "a1b22c" }

- name: tokenize by a bar
  steps:
    - split: { tokenize: { token: '|' }, steps: [log: '<${body}>'] }
  send: { body: "a|b" }
  differs:
    reason: A token of one character stands for itself. Camel reads `|` and `.` as patterns.
    gives: { logs: [INFO <a>, INFO <b>] }

- name: tokenize by a dot
  steps:
    - split: { tokenize: { token: '.' }, steps: [log: '<${body}>'] }
  send: { body: "a.b" }
  differs:
    reason: A token of one character stands for itself. Camel reads `|` and `.` as patterns.
    gives: { logs: [INFO <a>, INFO <b>] }

- name: tokenize by groups
  steps:
    - split: { tokenize: { token: ',', group: 2 }, steps: [log: '<${body}>'] }
  send: { body: "a,b,c,d,e" }

- name: tokenize by groups of lines
  steps:
    - split: { tokenize: { token: '\n', group: 2 }, steps: [log: '<${body}>'] }
  send: { body: "a\nb\nc" }

- name: tokenize by a group delimiter
  steps:
    - split: { tokenize: { token: ',', group: 2, groupDelimiter: '+' }, steps: [log: '<${body}>'] }
  send: { body: "a,b,c" }

- name: tokenize by skipFirst
  steps:
    - split: { tokenize: { token: ',', skipFirst: true }, steps: [log: '<${body}>'] }
  send: { body: "a,b,c" }

- name: tokenize by skipFirst in groups
  steps:
    - split: { tokenize: { token: ',', skipFirst: true, group: 2 }, steps: [log: '<${body}>'] }
  send: { body: "a,b,c,d" }

- name: tokenize by pairs
  steps:
    - split: { tokenize: { token: '[', endToken: ']' }, steps: [log: '<${body}>'] }
  send: { body: "x[a]y[b]" }

- name: tokenize by pairs with their tokens
  steps:
    - split: { tokenize: { token: '[', endToken: ']', includeTokens: true }, steps: [log: '<${body}>'] }
  send: { body: "x[a]y[b]" }

- name: tokenize by nothing
  steps:
    - split: { tokenize: { token: ',' }, steps: [log: '<${body}>'] }
  send: { body: "" }

- name: tokenize by a leading token
  steps:
    - split: { tokenize: { token: ',' }, steps: [log: '<${body}>'] }
  send: { body: ",a" }

- name: jsonpath $.name with ALWAYS_RETURN_LIST
  steps:
    - setBody: { jsonpath: { expression: '$.name', option: ALWAYS_RETURN_LIST } }
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }

- name: jsonpath $.items[*].z with ALWAYS_RETURN_LIST
  steps:
    - setBody: { jsonpath: { expression: '$.items[*].z', option: ALWAYS_RETURN_LIST } }
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }

- name: jsonpath $.name with REQUIRE_PROPERTIES
  steps:
    - setBody: { jsonpath: { expression: '$.name', option: REQUIRE_PROPERTIES } }
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }

- name: jsonpath $.items[*].z with REQUIRE_PROPERTIES
  steps:
    - setBody: { jsonpath: { expression: '$.items[*].z', option: REQUIRE_PROPERTIES } }
  send: { body: '{"name":"Ana","n":2,"ok":true,"no":null,"items":[{"s":"a"},{"s":"b"}]}', headers: { h: x, k: 5 }, variables: { v: y }, properties: { p: z } }
