# Sets `llave` (what the notice is about), `huella` (what it carries) and `visto`:
#   nuevo      nothing is stored under this key
#   repetido   the same content is, however it was spelt
#   conflicto  other content is
- route:
    id: recognise
    from:
      uri: direct:recognise
      steps:
        - to: ledger:recognise
        - log: { loggingLevel: DEBUG, message: '${variable.llave} looks ${variable.visto}' }
