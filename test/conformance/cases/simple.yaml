- name: nulls
  send: { headers: { empty: '', nothing: null, word: 'null', n: 0 } }
  expressions:
    - ${body}
    - a${body}b
    - ${header.absent}
    - '[${header.absent}]'
    - ${header.absent}${header.absent}
    - ${header.empty}
    - ${null}
    - x${null}
    - ${variable.absent}
    - ${variable.absent[key]}
    - ${header.absent[key]}
    - ${exchangeProperty.absent}
    - ${body[key]}
    - ${body.length()}
    - ${body?.length()}
    - ${header.absent.length()}
    - ${bodyAs(String)}
    - ${mandatoryBodyAs(String)}
    - ${exception}
    - ${exception.message}
  predicates:
    - ${header.absent} == null
    - ${header.absent} == ${null}
    - ${header.absent} != null
    - ${header.absent} == ''
    - ${header.absent} != ''
    - ${header.absent} == 'null'
    - ${header.absent} == ${header.nothing}
    - ${header.empty} == null
    - ${header.empty} == ''
    - ${header.word} == null
    - ${header.n} == null
    - ${header.absent} > 0
    - ${header.absent} < 0
    - ${header.absent} >= ${header.nothing}
    - ${header.n} > ${header.absent}
    - ${header.absent} contains 'a'
    - ${header.absent} !contains 'a'
    - ${header.absent} in 'a,b'
    - ${header.absent} !in 'a,b'
    - ${header.absent} regex '.*'
    - ${header.absent} !regex '.*'
    - ${header.absent} range '0..1'
    - ${header.absent} startsWith ''
    - ${variable.absent[key]} == null

- name: truth
  send: { headers: { yes: true, no: false, t: 'true', f: 'FALSE', empty: '', blank: ' ', word: x, zero: 0, one: 1, list: [], map: {} } }
  predicates:
    - ${header.yes}
    - ${header.no}
    - ${header.t}
    - ${header.f}
    - ${header.empty}
    - ${header.blank}
    - ${header.word}
    - ${header.zero}
    - ${header.one}
    - ${header.list}
    - ${header.map}
    - ${header.absent}
    - 'true'
    - 'false'
    - ${not(${header.no})}
    - ${header.yes} && ${header.word}

- name: coercion
  send:
    headers: { n: 5, s: '5', padded: '005', d: 5.5, ds: '5.50', ten: '10', nine: '9', word: abc, yes: true, neg: -3,
      long: '12345678901234567890123', hash: '0e1234', spaced: ' 5' }
  predicates:
    - ${header.n} == 5
    - ${header.n} == '5'
    - ${header.n} == 5.0
    - ${header.n} == '5.0'
    - text: ${header.n} == 5.5
      differs: &unequal { reason: &cut Camel cuts the decimals off when one side is a whole number., gives: { holds: false } }
    - text: ${header.n} < 5.5
      differs: &ordered { reason: *cut, gives: { holds: true } }
    - ${header.s} == 5
    - ${header.s} == ${header.n}
    - ${header.padded} == 5
    - ${header.padded} == '5'
    - ${header.padded} == ${header.s}
    - ${header.padded} equals '5'
    - ${header.spaced} == 5
    - text: ${header.d} == 5
      differs: *unequal
    - text: ${header.d} > 5
      differs: *ordered
    - ${header.d} == '5.50'
    - ${header.ds} == 5.5
    - ${header.ds} == '5.5'
    - ${header.ds} > 5
    - ${header.ds} > '10.0'
    - ${header.ten} > ${header.nine}
    - ${header.ten} > '9a'
    - ${header.word} > 5
    - ${header.word} == 5
    - ${header.n} == 'abc'
    - ${header.n} < 'abc'
    - ${header.word} < 'abd'
    - ${header.word} > 'ABD'
    - ${header.yes} == 'true'
    - ${header.yes} == 'TRUE'
    - ${header.yes} == true
    - ${header.yes} == 1
    - ${header.word} == false
    - ${header.neg} == -3
    - ${header.neg} < -2
    - ${header.long} == '12345678901234567890123'
    - ${header.long} == '12345678901234567890124'
    - ${header.long} > 5
    - ${header.hash} == '0e5678'

- name: operators
  send: { body: Hello World, headers: { n: 5, list: [a, b, 3], csv: 'api,erp', map: { k: v }, store: T-501 } }
  predicates:
    - ${body} =~ 'hello world'
    - ${body} !=~ 'hello world'
    - ${body} contains 'lo W'
    - ${body} contains 'lo w'
    - ${body} ~~ 'lo w'
    - ${body} !~~ 'lo w'
    - ${body} !contains 'x'
    - ${body} not contains 'x'
    - ${body} startsWith 'Hello'
    - ${body} starts with 'Hello'
    - ${body} !startsWith 'Hello'
    - ${body} endsWith 'World'
    - ${body} == "Hello World"
    - ${body} regex 'Hello'
    - ${body} regex '^H\w+ \w{5}$'
    - ${body} regex '(?i)hello.*'
    - ${header.list} contains 'a'
    - ${header.list} contains 3
    - ${header.list} contains '3'
    - ${header.list} contains 'a, b'
    - ${header.map} contains 'k'
    - ${header.csv} contains 'pi,e'
    - ${header.store} in 'T-501,T-502'
    - ${header.store} in 'T-500, T-501'
    - ${header.store} !in 'T-5'
    - "'erp' in ${header.csv}"
    - "'b' in ${header.list}"
    - ${header.n} in '4,05'
    - ${header.n} range '1..5'
    - ${header.n} range 1..5
    - ${header.n} !range '6..10'
    - text: ${header.n} range '1-5'
      differs: &early { reason: What fails on every message in Camel is refused at load., gives: { .: { refused: true } } }
    - ${header.n} is 'Integer'
    - ${header.n} is 'java.lang.Number'
    - ${header.n} !is 'String'
    - ${header.list} is 'java.util.List'
    - ${header.map} is 'java.util.Map'
    - ${header.n}++ == 6
    - ${body} == 'Hello ${header.absent}World'

- name: order
  send: { headers: { a: 1 } }
  predicates:
    - ${header.a} == 1 || ${header.a} == 2 && ${header.a} == 3
    - ${header.a} == 3 && ${header.a} == 2 || ${header.a} == 1
    - ${header.a} == 1 && ${header.a} == 2 || ${header.a} == 1 && ${header.a} == 1
    - (${header.a} == 1 || ${header.a} == 2) && ${header.a} == 1
    - ${header.a} == 1 || ${header.a.nope()} == 1
    - ${header.a} == 2 && ${header.a.nope()} == 1

- name: syntax
  send: { body: b, headers: { a: 1, Content-Type: text/plain, with.dot: dotted, with space: spaced } }
  expressions:
    - ${header.a} == 1
    - ${header.a} + 1
    - ${header.a}++
    - '  padded ${body}  '
    - $simple{body}
    - '{"a":${header.a},"b":{"c":"${body}"} }'
    - '{"b":{"c":${header.a}}}'
    - $ 5 and $body
    - a\nb\tc
    - a\\b \} \$
    - it's "${body}"
    - ${body
    - text: ${}
      differs: *early
    - ${ body }
    - ${nope}
    - ${Body}
    - ${in.body}
    - ${header.content-type}
    - ${headers.a}
    - ${in.header.a}
    - ${header[a]}
    - ${header:a}
    - ${header.with.dot}
    - ${header[with.dot]}
    - ${header['with space']}
    - ${headers.size}
    - ${headerAs(a,String)}
    - ${routeId}
  predicates:
    - ${header.a}==1
    - ${header.a} = 1
    - ${header.a}  ==  1
    - ${header.a} ==
    - ${body} == b
    - ${body} == 'b
    - ${header.a} == 1 and ${body} == 'b'
    - ${header.a} == 1 &&
    - "${header.a} == 1\n&& ${body} == 'b'"
    - "${header.a} == 1 &&\n${body} == 'b'"

- name: indexing
  send:
    body: { name: Ana, none: null, items: [{ sku: A, n: 2 }, { sku: B, n: 1.5 }], a.b: dotted, 'a b': spaced, empty: [] }
    headers: { json: '{"a":1}', key: name, i: 1, text: 'a,b,c' }
    variables: { row: { nueva: abc, guardada: null }, list: [x, y, z] }
    properties: { map: { k: v } }
  expressions:
    - ${body[name]}
    - ${body['name']}
    - ${body["name"]}
    - ${body[NAME]}
    - ${body[absent]}
    - ${body[absent][deeper]}
    - ${body[none][deeper]}
    - ${body[absent]?.length()}
    - ${body[absent].length()}
    - ${body?[absent]?[deeper]}
    - ${body[a.b]}
    - ${body[a b]}
    - ${body[${header.key}]}
    - ${body.name}
    - ${body.absent}
    - ${body.get('name')}
    - ${body[items][0][sku]}
    - ${body[items][${header.i}][n]}
    - ${body[items][0].sku}
    - ${body[items][last][sku]}
    - ${body[items][last-1][sku]}
    - ${body[items][2]}
    - ${body[items][-1]}
    - ${body[items][sku]}
    - ${body[empty][last]}
    - ${body[items].size()}
    - ${body[items].size}
    - ${body.size()}
    - ${body.keySet()}
    - ${body.containsKey('none')}
    - ${body[empty].isEmpty()}
    - ${body[constructor]}
    - ${body[__proto__]}
    - ${header.json[a]}
    - ${header.text[0]}
    - ${variable.row[nueva]}
    - ${variable.row[guardada]}
    - ${variable.list[1]}
    - ${variable.list[last]}
    - ${variables.list[0]}
    - ${exchangeProperty.map[k]}
  predicates:
    - ${variable.row[guardada]} == null
    - ${variable.row[guardada]} == ${variable.row[nueva]}
    - ${body[items].size()} > 1

- name: text of
  send:
    headers: { map: { a: 1, b: [x, null], c: { d: true } }, list: [1, two, 2.5], none: [], nomap: {}, big: 12345678901, small: 0.00001, wide: 12345678.5 }
  expressions:
    - ${header.map}
    - is ${header.map}
    - is ${header.list}
    - is ${header.none} ${header.nomap}
    - is ${header.big} ${header.small} ${header.wide}
    - ${headerAs(list,String)}
    - ${header.map.toString()}

- name: methods
  send: { body: ' Café, molido ', headers: { file: lote-1.json, n: '42' } }
  expressions:
    - ${body.trim()}
    - ${body.length}
    - ${body.trim().toUpperCase()}
    - ${body.substring(1,5)}
    - ${body.substring(99)}
    - ${body.replace('o','0')}
    - ${body.replaceAll('[aeiou]','')}
    - ${body.split(',')[1]}
    - ${header.file.split('\.')[0]}
    - ${header.file.indexOf('-')}
    - ${header.file.startsWith('lote')}
    - ${body.nope()}
    - ${headerAs(n,Integer)}
    - ${headerAs(file,Integer)}

- name: choices
  send: { headers: { n: 5, zero: 0, empty: '', no: false } }
  expressions:
    - "${header.n > 3 ? 'big' : 'small'}"
    - "${${header.n} > 3 ? 'big' : 'small'}"
    - "${header.n} > 3 ? 'big' : 'small'"
    - "${header.n > 9 ? 'big' : ${header.n} > 3 ? 'medium' : 'small'}"
    - text: "${header.absent == null ? 0 : ${header.n}}"
      differs: *early
    - "${header.absent} ?: 'fallback'"
    - "${header.zero} ?: 'fallback'"
    - "${header.empty} ?: 'fallback'"
    - "${header.no} ?: ${header.n}"
    - "${header.n} ?: 'fallback'"
    - ${iif(${header.n} > 3,big,small)}

- name: functions
  properties: { shop: T-501 }
  send: { body: Hello, headers: { at: 1770130800000, list: [b, a] } }
  expressions:
    - ${properties:shop}
    - ${properties:absent:fallback}
    - ${properties:absent}
    - '{{shop}}/${body}'
    - ${date:header.at:yyyy-MM-dd'T'HH:mm:ss.SSSXXX}
    - ${date:header.at+24h:yyMMdd HHmm}
    - ${date-with-timezone:header.at:America/Mexico_City:HH:mm Z}
    - ${date:header.absent:yyyy}
    - ${uppercase()}
    - ${lowercase(${body})}
    - ${length()}
    - ${size(${header.list})}
    - ${substring(1,1)}
    - ${replace(l,L)}
    - ${join(;,,${header.list})}
    - ${empty(map)}
    - ${list(1,${body})}
    - ${map(a,1,b,${body})}
    - ${sum(1,2)}
    - ${hash(${body},SHA-256)}
