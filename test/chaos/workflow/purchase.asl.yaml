Comment: Charges, waits, and ships if a signal says so in time. Otherwise it refunds.
StartAt: Charge
States:
  Charge:
    Type: Task
    Resource: direct:purchase-step
    Parameters: { tipo: cobrado, marca.$: $.marca }
    ResultPath: null
    TimeoutSeconds: 30
    Retry: [{ ErrorEquals: [States.ALL], IntervalSeconds: 1, BackoffRate: 1, MaxAttempts: 1000 }]
    Next: Pause
  Pause:
    Type: Wait
    Seconds: 1
    Next: AwaitDecision
  AwaitDecision:
    Type: Task
    Resource: signal:decision
    TimeoutSecondsPath: $.plazo
    ResultPath: $.decision
    Catch: [{ ErrorEquals: [States.Timeout], ResultPath: null, Next: Refund }]
    Next: Approved
  Approved:
    Type: Choice
    Choices: [{ Variable: $.decision.aprobada, BooleanEquals: true, Next: Ship }]
    Default: Refund
  Ship:
    Type: Task
    Resource: direct:purchase-step
    Parameters: { tipo: enviado, marca.$: $.marca }
    TimeoutSeconds: 30
    Retry: [{ ErrorEquals: [States.ALL], IntervalSeconds: 1, BackoffRate: 1, MaxAttempts: 1000 }]
    End: true
  Refund:
    Type: Task
    Resource: direct:purchase-step
    Parameters: { tipo: reembolsado, marca.$: $.marca }
    TimeoutSeconds: 30
    Retry: [{ ErrorEquals: [States.ALL], IntervalSeconds: 1, BackoffRate: 1, MaxAttempts: 1000 }]
    End: true
