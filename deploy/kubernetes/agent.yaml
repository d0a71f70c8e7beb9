apiVersion: v1
kind: Service
metadata:
  name: agent
spec:
  selector: {app.kubernetes.io/name: otelcol-genai, app.kubernetes.io/component: agent}
  # An application reaches the agent on its own node, so nothing crosses the network unredacted.
  internalTrafficPolicy: Local
  ports:
    - {name: otlp-grpc, port: 4317, appProtocol: grpc}
    - {name: otlp-http, port: 4318}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: otelcol-genai, app.kubernetes.io/component: agent}
  template:
    metadata:
      labels: {app.kubernetes.io/name: otelcol-genai, app.kubernetes.io/component: agent}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60
      securityContext:
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        # The kubelet creates a host directory as root, and fsGroup does not apply to it.
        - name: own-data
          image: busybox:1.37
          command: [chown, "10001:10001", /data]
          securityContext:
            runAsUser: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL], add: [CHOWN]}
          volumeMounts:
            - {name: data, mountPath: /data}
      containers:
        - name: collector
          image: otelcol-genai
          args:
            - --config=/etc/otelcol-genai/agent.yaml
            - --config=/etc/otelcol-genai/kubernetes.yaml
            - --config=/etc/otelcol-genai/scale-out.yaml
          env:
            - name: OTELCOL_GENAI_NODE_NAME
              valueFrom:
                fieldRef: {fieldPath: spec.nodeName}
            # One for each replica in gateway.yaml. Names are stable across restarts, so a trace keeps its gateway.
            - name: OTELCOL_GENAI_GATEWAYS
              value: gateway-0.gateway.otelcol-genai.svc:4317,gateway-1.gateway.otelcol-genai.svc:4317
            - name: OTELCOL_GENAI_TOKEN
              valueFrom:
                secretKeyRef: {name: gateway-token, key: token}
            - {name: OTELCOL_GENAI_CA_FILE, value: /etc/tls/ca.crt}
          ports:
            - {name: otlp-grpc, containerPort: 4317}
            - {name: otlp-http, containerPort: 4318}
            - {name: telemetry, containerPort: 8888}
          readinessProbe:
            tcpSocket: {port: otlp-http}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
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
        # An emptyDir would lose the queue at each rollout.
        - name: data
          hostPath: {path: /var/lib/otelcol-genai-agent, type: DirectoryOrCreate}
        - name: tls
          secret:
            secretName: gateway-tls
            items: [{key: ca.crt, path: ca.crt}]
