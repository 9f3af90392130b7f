- name: the name comes from the header, and folders are made
  steps: &write [to: 'file:{{dir}}/out']
  send: { body: café, headers: { CamelFileName: a/b.txt } }

- name: fileName is a Simple expression and beats the header
  steps: [to: 'file:{{dir}}/out?fileName=${header.id}.txt']
  send: { body: x, headers: { id: 7, CamelFileName: other.txt } }

- name: CamelOverruleFileName beats the header once
  steps: *write
  send: { body: x, headers: { CamelOverruleFileName: once.txt, CamelFileName: other.txt } }

- name: fileExist decides about a file that is there
  files: { out/Override: old, out/Append: old, out/Fail: old, out/Ignore: old }
  steps: [toD: 'file:{{dir}}/out?fileExist=${header.CamelFileName}']
  send:
    - { body: new, headers: { CamelFileName: Override } }
    - { body: new, headers: { CamelFileName: Append } }
    - { body: new, headers: { CamelFileName: Fail } }
    - { body: new, headers: { CamelFileName: Ignore } }

- name: a temporary name leaves nothing behind, and the done file is empty
  steps: [to: 'file:{{dir}}/out?tempFileName=.${file:onlyname}.tmp&doneFileName=${file:name.noext}.done']
  send: { body: x, headers: { CamelFileName: a.txt } }

- name: a name cannot leave the folder
  steps: *write
  send: { body: x, headers: { CamelFileName: ../outside.txt } }

- name: a null body is refused
  steps: *write
  send: { headers: { CamelFileName: a.txt } }

- name: charset encodes the text
  steps: [to: 'file:{{dir}}/out?fileName=a.txt&charset=ISO-8859-1']
  send: { body: café }

- name: the consumer moves a file away and skips dot files
  files: { in/a.tar.txt: café, in/.hidden: x }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0
        steps: [log: '${file:name} ${file:name.noext} ${file:ext} ${file:onlyname.noext.single} ${file:size} ${body}']
  send: []
  until: { file: in/.camel/a.tar.txt }

- name: the consumer keeps a failed file in moveFailed
  files: { in/lote-1.json: x, in/other.json: y }
  routes:
    - from:
        uri: file:{{dir}}/in?initialDelay=0&include=LOTE-.*&move=done&moveFailed=failed
        steps: [throwException: { exceptionType: java.lang.IllegalStateException, message: no }]
  send: []
  until: { file: in/failed/lote-1.json }
