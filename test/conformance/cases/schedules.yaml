- name: the scheduler repeats
  routes:
    - from:
        uri: scheduler:s?initialDelay=0&delay=5&repeatCount=2&includeMetadata=true
        steps: [log: '<${body}> ${exchangeProperty.CamelTimerName}']
  send: []
  until: { logs: 2 }

- name: a timer whose time is past starts at once
  routes:
    - from: { uri: 'timer:t?time=31/01/2020&pattern=dd/MM/yyyy&repeatCount=1', steps: [log: tick] }
  send: []
  until: { logs: 1 }

- name: a simple trigger names itself
  routes:
    - from:
        uri: quartz://shop/stock?trigger.repeatInterval=10&trigger.repeatCount=1
        steps: [log: '<${body}> ${header.triggerGroup} ${header.triggerName}']
  send: []
  until: { logs: 2 }

- name: Quartz has no weekday 0
  routes:
    - from: { uri: 'quartz:q', parameters: { cron: '0 0 7 ? * 0' }, steps: [log: tick] }
  send: []

- name: five fields with Sunday as 0
  routes:
    - from: { uri: 'cron:c', parameters: { schedule: '0 7 * 2 0' }, steps: [log: tick] }
  send: []
  differs:
    reason: Five fields are Unix cron, where Sunday is 0 or 7 and Monday is 1. Camel hands them to Quartz, where Sunday is 1.
    gives: { refused: $absent }
