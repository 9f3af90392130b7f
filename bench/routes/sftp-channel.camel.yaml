# In place of routes/channels/: one channel uploads the stored body, under another name until it is whole.
- route:
    id: channel-edi
    from:
      uri: channel:edi
      steps:
        - setHeader: { name: CamelFileName, simple: '${variable.llave}.json' }
        - to: '{{env:SFTP_ENDPOINT}}&tempPrefix=.'
