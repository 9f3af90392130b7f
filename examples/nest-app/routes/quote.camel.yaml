- route:
    id: quote
    from:
      uri: direct:quote
      steps:
        - to: json-validator:line.json
        - bean: { ref: priceList, method: price }
        - choice:
            when:
              - simple: '${body[total]} >= {{shipping.free-from}}'
                steps:
                  - setVariable: { name: shipping, constant: free }
            otherwise:
              steps:
                - setVariable: { name: shipping, constant: standard }
        - log: 'Quoted ${body[sku]}'
