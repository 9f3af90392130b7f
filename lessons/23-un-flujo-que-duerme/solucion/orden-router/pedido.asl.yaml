StartAt: Apartar
States:
  Apartar:
    Type: Task
    Resource: direct:apartar
    TimeoutSeconds: 30
    ResultPath: $.apartado
    Next: EsperarPago

  # 1. The payment goes beside the order, not in its place. / El pago queda junto a la orden, no en su lugar.
  EsperarPago:
    Type: Task
    Resource: signal:pago
    TimeoutSeconds: 259200
    ResultPath: $.pago
    # 3. Nothing was paid, so there is nothing to refund. / No se pagó nada, así que no hay qué reembolsar.
    Catch:
      - ErrorEquals: [States.Timeout]
        ResultPath: $.falla
        Next: Liberar
    Next: Embarcar

  Embarcar:
    Type: Task
    Resource: direct:embarcar
    TimeoutSeconds: 30
    ResultPath: $.embarque
    # 4. Only a refusal proves that the parcel did not leave. / Solo un rechazo prueba que el paquete no salió.
    Catch:
      - ErrorEquals: [SinCobertura]
        ResultPath: $.falla
        Next: Reembolsar
    End: true

  Reembolsar:
    Type: Task
    Resource: direct:reembolsar
    TimeoutSeconds: 30
    ResultPath: $.reembolso
    Next: Liberar

  Liberar:
    Type: Task
    Resource: direct:liberar
    TimeoutSeconds: 30
    ResultPath: $.liberacion
    End: true
