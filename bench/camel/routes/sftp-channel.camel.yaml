# 32 uploads at once, as in Arriero, each on a connection of its own. The options leave out every request that Camel
# can do without: walking to the folder, making it, listing it, and checking that the connection is alive.
- route:
    id: channel-edi
    from:
      uri: seda:edi?size=100000&concurrentConsumers=32
      steps:
        - setVariable: { name: canal, constant: edi }
        - to: direct:begin-attempt
        - setHeader: { name: CamelFileName, simple: 'orden-${variable.orden}-${variable.momento}.json' }
        - to: '{{env:SFTP_ENDPOINT}}&tempPrefix=.&stepwise=false&autoCreate=false&fastExistsCheck=true&sendNoop=false&fileExist=TryRename&preferredAuthentications=publickey'
        - setBody: { constant: uploaded }
        - to: direct:end-attempt
