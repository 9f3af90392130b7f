- name: the consumer's headers
  files: { in/sub/a.txt: café }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&recursive=true
        steps:
          - log: >-
              name=${header.CamelFileName} only=${header.CamelFileNameOnly} consumed=${header.CamelFileNameConsumed}
              relative=${header.CamelFileRelativePath} path=${header.CamelFilePath} parent=${header.CamelFileParent}
              absolute=${header.CamelFileAbsolute} ${header.CamelFileAbsolutePath} length=${header.CamelFileLength}
              batch=${exchangeProperty.CamelBatchIndex}/${exchangeProperty.CamelBatchSize}/${exchangeProperty.CamelBatchComplete}
  send: []
  until: { file: in/sub/.camel/a.txt }

- name: a plain move is a folder beside the file
  files: { in/sub/a.txt: x }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&delay=60000&recursive=true&move=done
        steps: &name [log: '${file:name}']
  send: []
  until: { file: in/sub/done/a.txt }

- name: a move with an expression starts from the consumer's folder
  files: { in/sub/a.txt: x }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&recursive=true&move=../done/${file:name.noext}.${header.n}
        steps: [setHeader: { name: n, constant: bak }]
  send: []
  until: { file: done/sub/a.bak }

- name: an absolute move is a folder, whatever the route does to the name
  files: { in/a.txt: x }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&move={{dir}}/done
        steps: [setHeader: { name: CamelFileName, constant: other.txt }]
  send: []
  until: { file: done/a.txt }

- name: preMove comes before the route, and move starts from there
  files: { in/a.txt: x }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&preMove=work&move=done
        steps: [log: '${file:name} ${file:path} ${header.CamelFileNameConsumed}']
  send: []
  until: { file: in/work/done/a.txt }

- name: the consumer waits for the done file and removes it
  files: { in/a.txt: x, in/b.txt: y, in/b.done: '' }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&doneFileName=${file:name.noext}.done
        steps: *name
  send: []
  until: { file: in/.camel/b.txt }

- name: filters combine, and sortBy orders what is left
  files: { in/a.TXT: '1', in/b.txt: '333', in/c.tar.txt: '22', in/d.csv: '4444', in/skip.txt: '55555', in/e.txt: '666666' }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&noop=true&includeExt=txt&exclude=SKIP.*&antExclude=e.*&sortBy=reverse:file:length
        steps: *name
  send: []
  until: { logs: 2 }

- name: antInclude sees the path below the folder
  files: { in/a.txt: x, in/sub/b.txt: x, in/sub/deep/c.txt: x, in/sub/d.csv: x }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&recursive=true&delete=true&antInclude=sub/**/*.txt&sortBy=file:name
        steps: *name
  send: []
  until: { logs: 2 }

- name: fileExist Move keeps the earlier file
  files: { out/a.txt: old }
  steps: [to: 'file:{{dir}}/out?fileName=a.txt&fileExist=Move&moveExisting=old']
  send: { body: new }

- name: moveExisting with an expression
  files: { out/sub/a.txt: old }
  steps: [to: 'file:{{dir}}/out?fileName=sub/a.txt&fileExist=Move&moveExisting=${file:parent}/${file:onlyname}.bak']
  send: { body: new }

- name: a done file goes beside a file in a subfolder
  steps: [to: 'file:{{dir}}/out?fileName=sub/a.txt&tempPrefix=.&doneFileName=${file:name}.done']
  send: { body: x }

- name: a name that starts with a slash stays in the folder
  steps: [to: 'file:{{dir}}/out']
  send: { body: x, headers: { CamelFileName: /sub/a.txt } }
  differs:
    reason: The path that is reported is the tidy one that was written.
    gives: { replies/0/headers/CamelFileNameProduced: <dir>/out/sub/a.txt }

- name: flatten, appendChars and allowNullBody
  steps: [to: 'file:{{dir}}/out?flatten=true&fileExist=Append&appendChars=;&allowNullBody=true']
  send:
    - { body: x, headers: { CamelFileName: sub/a.txt } }
    - { body: y, headers: { CamelFileName: a.txt } }
    - { headers: { CamelFileName: empty.txt } }

- name: CamelOverruleFileName beside fileName
  steps: [to: 'file:{{dir}}/out?fileName=new-${file:name}']
  send: { body: x, headers: { CamelOverruleFileName: once.txt, CamelFileName: other.txt } }

- name: a done file's name drops only the last extension
  steps: [to: 'file:{{dir}}/out?fileName=a.tar.gz&doneFileName=${file:name.noext}.done']
  send: { body: x }

- name: Ignore still writes the done file
  files: { out/a.txt: old }
  steps: [to: 'file:{{dir}}/out?fileName=a.txt&fileExist=Ignore&doneFileName=done']
  send: { body: new }

- name: without moveFailed, a failed file stays where preMove put it
  files: { in/a.txt: x }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&preMove=work
        steps: [throwException: { exceptionType: java.lang.IllegalStateException, message: no }]
  send: []
  until: { file: in/work/a.txt }
