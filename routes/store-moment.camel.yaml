# Commits a new moment with what each channel is owed, or else the conflict. Nothing is ever overwritten.
- route:
    id: store-moment
    from:
      uri: direct:store-moment
      steps:
        - to: ledger:store
        # A person hears of each conflict once, however often it is resent.
        - filter:
            simple: ${variable.visto} == 'conflicto' && ${variable.conflicto[veces]} == 1
            steps:
              - log:
                  loggingLevel: WARN
                  message: >-
                    CONFLICTO ${variable.llave} differs from what is stored in ${variable.conflicto[campos]}.
                    Open the case with: arriero conflicts ${variable.conflicto[id]}
