# Runs once for each attempt. How it ends is the attempt's outcome.
# Corre una vez por intento. Su manera de terminar es el desenlace del intento.
- route:
    id: canal-api
    from:
      uri: channel:api
      parameters:
        # TODO 2: how long to wait between attempts, and how many to make.
        #         Cuánto esperar entre intentos, y cuántos hacer.
        retryAttempts: 3

        # TODO 4: how long one attempt may take.
        #         Cuánto puede durar un intento.
        timeout: 60s
      steps:
        - to: direct:preparar-llamada

        # TODO 3: a header by which the API knows a call that it has already acted on.
        #         Un encabezado con el que la API reconozca una llamada que ya atendió.

        # TODO 1: this keeps errors out of the log. What else does it keep them from?
        #         Esto evita errores en la bitácora. ¿A quién más se los oculta?
        - to:
            uri: '{{env:API_URL}}'
            parameters:
              throwExceptionOnFailure: false
