apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  # Headless, because the agents choose a gateway for each trace.
  clusterIP: None
  selector: {app.kubernetes.io/name: otelcol-genai, app.kubernetes.io/component: gateway}
  ports:
    - {name: otlp-grpc, port: 4317, appProtocol: grpc}
    - {name: otlp-http, port: 4318}
    - {name: metrics, port: 8889}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: gateway
spec:
  serviceName: gateway
  # agent.yaml lists each replica.
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: otelcol-genai, app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: otelcol-genai, app.kubernetes.io/component: gateway}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8889"}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60
      securityContext:
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: collector
          image: otelcol-genai
          args: [--config=/etc/otelcol-genai/gateway.yaml]
          env:
            - name: OTELCOL_GENAI_TOKEN
              valueFrom:
                secretKeyRef: {name: gateway-token, key: token}
            - name: OTELCOL_GENAI_ENDPOINT
              valueFrom:
                secretKeyRef: {name: backend, key: endpoint}
            - name: OTELCOL_GENAI_AUTHORIZATION
              valueFrom:
                secretKeyRef: {name: backend, key: authorization, optional: true}
            - {name: OTELCOL_GENAI_CERT_FILE, value: /etc/tls/tls.crt}
            - {name: OTELCOL_GENAI_KEY_FILE, value: /etc/tls/tls.key}
            # Trades memory, up to the image's GOMEMLIMIT, for fewer garbage collections.
            - {name: GOGC, value: "400"}
          ports:
            - {name: otlp-grpc, containerPort: 4317}
            - {name: otlp-http, containerPort: 4318}
            - {name: telemetry, containerPort: 8888}
            - {name: metrics, containerPort: 8889}
            - {name: health, containerPort: 13133}
          readinessProbe:
            httpGet: {path: /, port: health}
          livenessProbe:
            httpGet: {path: /, port: health}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/otelcol-genai}
            - {name: tls, mountPath: /etc/tls, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: gateway-tls}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: otelcol-genai, app.kubernetes.io/component: gateway}
