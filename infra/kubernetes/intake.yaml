# The doors, pollers and timers.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: arriero-intake
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app.kubernetes.io/name: arriero, app.kubernetes.io/component: intake }
  template:
    metadata:
      labels: { app.kubernetes.io/name: arriero, app.kubernetes.io/component: intake }
    spec:
      # The pause before the stop, the 25 s drain, and time to close.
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
          args: [run, --role, intake]
          envFrom:
            - configMapRef: { name: arriero }
            - secretRef: { name: arriero }
          ports:
            - { name: doors, containerPort: 8080 }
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
          # The doors close at SIGTERM, so the Service gets time to stop sending first.
          lifecycle:
            preStop:
              exec: { command: [sleep, '5'] }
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
---
# Point your Ingress here. The admin port is in no Service.
apiVersion: v1
kind: Service
metadata:
  name: arriero
spec:
  selector: { app.kubernetes.io/name: arriero, app.kubernetes.io/component: intake }
  ports:
    - { name: http, port: 80, targetPort: doors }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: arriero-intake
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: arriero, app.kubernetes.io/component: intake }
