apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: arriero-inbox
spec:
  # Add a storageClassName if the cluster's default cannot be shared between nodes.
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 1Gi }
