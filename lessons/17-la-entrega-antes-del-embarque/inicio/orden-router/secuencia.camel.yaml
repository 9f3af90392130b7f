# What the ledger knows about an order. With no `moments`, any moment leaves as soon as it comes.
# Lo que el ledger sabe de una orden. Sin `moments`, cualquier momento sale en cuanto llega.
- beans:
    - name: ledger
      type: arriero.Ledger
      properties:
        orderPattern: '[A-Za-z0-9][A-Za-z0-9._-]{0,21}'

        # TODO 1: moments, as a list in the sequence that the destinations need.
        #         moments, como lista en la secuencia que necesitan los destinos.

        # TODO 2: make room for pagada: turn the list into a map of what each moment must follow.
        #         Hazle lugar a pagada: convierte la lista en un mapa de a quién debe seguir cada momento.
