extends: '850'

segments:
  parties: required
  lines:
    elements:
      productId: required
      quantity: required
      # 3. The standard lets a line go without one. / El estándar permite un renglón sin precio.
      unitPrice: required
      # 4. codes speaks only of a value that is there. / codes solo habla de un valor que sí viene.
      unit: { usage: required, codes: [EA] }
