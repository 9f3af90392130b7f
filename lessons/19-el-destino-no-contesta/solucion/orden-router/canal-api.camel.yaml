- route:
    id: canal-api
    from:
      uri: channel:api
      parameters:
        # 2. Four failures and the attempt that works. / Cuatro fallas y el intento que funciona.
        retryDelay: 50ms
        retryMaxDelay: 400ms
        retryAttempts: 5

        # 4. Silence becomes no_se_sabe. / El silencio se vuelve no_se_sabe.
        timeout: 1s
      steps:
        - to: direct:preparar-llamada

        # 3. The same on every attempt at one moment. / Igual en todos los intentos de un momento.
        - setHeader:
            name: Idempotency-Key
            simple: ${variable.idempotencia}

        # 1. A status that is not 2xx fails the route, and the ledger reads the failure.
        #    Un código que no es 2xx hace fallar la ruta, y el ledger interpreta la falla.
        - to: '{{env:API_URL}}'
