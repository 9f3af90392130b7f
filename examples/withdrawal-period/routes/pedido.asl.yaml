Comment: Charge an order, wait out the withdrawal period, then ship it or give the money back.
StartAt: Charge
States:
  Charge:
    Type: Task
    Resource: direct:cobrar
    TimeoutSeconds: 30
    ResultPath: $.cobro
    Retry:
      - ErrorEquals: [CardDeclined]
        MaxAttempts: 0
      - ErrorEquals: [States.ALL]
        IntervalSeconds: 5
        BackoffRate: 2
        MaxAttempts: 6
    Next: WithdrawalPeriod

  WithdrawalPeriod:
    Comment: Ends with the customer's cancellation, or after fourteen days with none.
    Type: Task
    Resource: signal:cancelar
    TimeoutSeconds: 1209600
    ResultPath: $.cancelacion
    Catch:
      - ErrorEquals: [States.Timeout]
        ResultPath: null
        Next: Ship
    Next: Refund

  Ship:
    Type: Task
    Resource: direct:embarcar
    TimeoutSeconds: 30
    Retry:
      - ErrorEquals: [OutOfStock]
        MaxAttempts: 0
      - ErrorEquals: [States.ALL]
        IntervalSeconds: 5
        MaxAttempts: 10
    Catch:
      - ErrorEquals: [OutOfStock]
        ResultPath: $.falla
        Next: Refund
    End: true

  Refund:
    Type: Task
    Resource: direct:reembolsar
    TimeoutSeconds: 30
    Retry:
      - ErrorEquals: [States.ALL]
        IntervalSeconds: 5
        MaxAttempts: 10
    End: true
