# The channels, acknowledgements and workflows.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: arriero-worker
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app.kubernetes.io/name: arriero, app.kubernetes.io/component: worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: arriero, app.kubernetes.io/component: worker }
    spec:
      # The 25 s drain, and time to close.
      terminationGracePeriodSeconds: 45
      # A Service named "admin" would otherwise set ADMIN_PORT.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: arriero
          image: arriero
          args: [run, --role, worker]
          envFrom:
            - configMapRef: { name: arriero }
            - secretRef: { name: arriero }
          ports:
            - { name: admin, containerPort: 8081 }
          # The admin listener opens after the migrations, which get ten minutes.
          startupProbe:
            httpGet: { path: /healthz, port: admin }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: admin }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
      volumes:
        - { name: data, emptyDir: {} }
