# What this partner has agreed to send, beyond the standard. Our 997 rejects an 850 that breaks it.
# Lo que este socio acordó mandar, además del estándar. Nuestro 997 rechaza el 850 que no lo cumpla.
extends: '850'

segments:
  parties: required
  lines:
    elements:
      productId: required
      quantity: required
      # TODO 3: every line has a price.
      #         Todo renglón trae precio.

      # TODO 4: every line says its unit, and the only unit is EA.
      #         Todo renglón dice su unidad, y la única unidad es EA.
