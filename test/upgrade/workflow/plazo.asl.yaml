Comment: Charges, sleeps for fourteen days, and ships.
StartAt: Charge
States:
  Charge: { Type: Task, Resource: 'direct:step', Parameters: { tipo: cobrado }, Next: Pause }
  Pause: { Type: Wait, Seconds: 1209600, Next: Ship }
  Ship: { Type: Task, Resource: 'direct:step', Parameters: { tipo: enviado }, End: true }
