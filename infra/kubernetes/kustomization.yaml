# kubectl apply -k infra/kubernetes. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [intake.yaml, worker.yaml]

# Add `inbox` to take the warehouse's files, which needs a volume that every intake pod can mount.
components: []

images:
  - { name: arriero, newName: registry.example.com/arriero, newTag: 0.2.0 }

# Their names end in a hash of their content, so a changed setting or secret rolls the pods.
configMapGenerator:
  - name: arriero
    literals:
      - LOG_FORMAT=json
      - API_URL=https://api.example.com
      - SFTP_URL=sftp://arriero@edi.example.com:22/
      - EDI_SENDER=ZZ:ARRIERO
      - EDI_RECEIVER=ZZ:SOCIO
      - EDI_USAGE=T
secretGenerator:
  - name: arriero
    envs: [secrets.env]
