# One inbox for the warehouse's files, mounted by every intake pod. One pod at a time polls it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources: [claim.yaml]
patches:
  - target: { kind: Deployment, name: arriero-intake }
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: { name: inbox, mountPath: /data/buzon }
      - op: add
        path: /spec/template/spec/volumes/-
        value: { name: inbox, persistentVolumeClaim: { claimName: arriero-inbox } }
