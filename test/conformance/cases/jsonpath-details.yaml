- name: details
  language: jsonpath
  send:
    body: '{"s":"text","none":null,"nums":[3,1,2],"empty":[],"map":{"a":1,"b":{"a":2}},"items":[{"sku":"A","n":2,"tags":["x","y"]},{"sku":"B","n":5,"gift":false,"tags":[]},{"sku":"C","n":"7","gift":null}]}'
    headers: { sku: B, field: s }
  expressions:
    - $
    - $.absent[*]
    - $.absent[?(@.n)]
    - $.none[*]
    - $.none[0]
    - $.s[0]
    - $.s.*
    - $.s.length()
    - $.map.length()
    - $.map.keys()
    - $.map..a
    - $.map..*
    - $.map['a','z']
    - $.nums[1:]
    - $.nums[:2]
    - $.nums[-2:]
    - $.nums[0,9]
    - $.nums.min()
    - $.nums.avg()
    - $.nums.first()
    - $.nums.last()
    - $.nums.index(1)
    - $.empty.sum()
    - $.nums[?(@ > 1)]
    - $.items[*].tags.length()
    - $.items[*].n.sum()
    - $.items[?(@.n > 2)].length()
    - $.length($.items[?(@.n == 2)])
    - $.items[?(@.gift)].sku
    - $.items[?(!@.gift)].sku
    - $.items[?(@.gift == null)].sku
    - $.items[?(@.gift != false)].sku
    - $.items[?(@.n == 7)].sku
    - $.items[?(@.n == '5')].sku
    - $.items[?(@.n === '5')].sku
    - $.items[?(@.n > 4)].sku
    - $.items[?(@.sku > 'A')].sku
    - $.items[?(@.n == $.nums[2])].sku
    - $.items[?(@.sku nin ['A'])].sku
    - $.items[?('x' in @.tags)].sku
    - $.items[?(@.tags contains 'x')].sku
    - $.items[?(@.tags size 2)].sku
    - $.items[?(@.tags empty true)].sku
    - $.items[?(@.tags anyof ['y','z'])].sku
    - $.items[?(@.tags subsetof ['x'])].sku
    - $.items[?(@.tags.length() > 1)].sku
    - $.items[?(@.sku == 'C' || @.n == 2 && @.sku == 'A')].sku
    - $.items[?(!(@.sku == 'A' || @.sku == 'B'))].sku
    - $.items[?(@.sku == '${header.sku}')].n
    - $.${header.field}
    - $..[?(@.a == 2)]
    - $..items.length()
    - $.concat($.s, "!")
  predicates:
    - items.n == 5
    - items.n == 6
    - s == 'text'
    - sku == 'A'

- name: writeAsString on lists and scalars
  steps:
    - setVariable: { name: list, jsonpath: { expression: $.list, writeAsString: true } }
    - setVariable: { name: text, jsonpath: { expression: $.text, writeAsString: true } }
    - setVariable: { name: one, jsonpath: { expression: '$..k', resultType: java.lang.String } }
    - setVariable: { name: leaf, jsonpath: { expression: '$.list[*].k', option: DEFAULT_PATH_LEAF_TO_NULL } }
    - setVariable: { name: none, jsonpath: { expression: '$.absent[*]', suppressExceptions: true } }
  send: { body: '{"list":[{"k":"v"},{"j":1}],"text":"t"}' }
