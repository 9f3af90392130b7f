# In:  the body as JSON text, and variables orden, momento and correlacion.
# Out: variables huella and visto (nuevo, repetido or conflicto), and the body as it came.
#
# Entra: el cuerpo como texto JSON, y las variables orden, momento y correlacion.
# Sale:  las variables huella y visto (nuevo, repetido o conflicto), y el cuerpo tal como llegó.
- route:
    id: reconocer
    from:
      uri: direct:reconocer
      steps:
        # TODO 1: one sql: step that leaves `nueva` and `guardada` in the variable huellas.
        #         Un paso sql: que deje `nueva` y `guardada` en la variable huellas.

        # TODO 2: huella must be the new fingerprint.
        #         huella debe ser la huella nueva.
        - setVariable:
            name: huella
            constant: sin-huella

        # TODO 3: replace this step with a choice on ${variable.huellas[guardada]}.
        #         Cambia este paso por un choice sobre ${variable.huellas[guardada]}.
        - setVariable:
            name: visto
            constant: nuevo

        # TODO 4: on a conflict, INSERT INTO conflicto and log a WARN.
        #         Si hay conflicto, INSERT INTO conflicto y un WARN en la bitácora.
