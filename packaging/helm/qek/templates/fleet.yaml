apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "qek.labels" (list . "server") | nindent 4 }}
spec:
  # Until the autoscaler sets it.
  replicas: 2
  scheduling: Packed
  template:
    spec:
      # Players come through the router, so a server needs no port on its node.
      health: { initialDelaySeconds: 15, periodSeconds: 5, failureThreshold: 3 }
      # A node can be drained, since SIGTERM hands rooms over, but is not emptied just to save it.
      eviction: { safe: OnUpgrade }
      counters:
        rooms: { count: 0, capacity: {{ int .Values.server.rooms }} }
      template:
        metadata:
          labels: {{- include "qek.labels" (list . "server") | nindent 12 }}
        spec:
          imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
          containers:
            - name: qek
              image: {{ .Values.image | quote }}
              args:
                - serve
                - --agones
                - --host=0.0.0.0
                - --advertise=$(POD_IP)
                - --max-rooms={{ int .Values.server.rooms }}
                {{- range .Values.server.trustedProxies }}
                - {{ printf "--trusted-proxy=%s" . | quote }}
                {{- end }}
                {{- range .Values.server.args }}
                - {{ quote . }}
                {{- end }}
              env:
                - name: POD_IP
                  valueFrom: { fieldRef: { fieldPath: status.podIP } }
                - name: QEK_DATABASE_URL
                  valueFrom:
                    secretKeyRef:
                      name: {{ required "secret must name the database's Secret" .Values.secret | quote }}
                      key: QEK_DATABASE_URL
                - name: QEK_ADMIN_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      name: {{ .Values.secret | quote }}
                      key: QEK_ADMIN_PASSWORD
                      optional: true
              readinessProbe:
                httpGet: { path: /healthz, port: 8765 }
                periodSeconds: 2
              resources: {{ toJson .Values.server.resources }}
              securityContext: {{- include "qek.securityContext" . | nindent 16 }}
              volumeMounts:
                - { name: data, mountPath: /data }
                {{- if .Values.certificatesSecret }}
                - { name: certificates, mountPath: /certificates, readOnly: true }
                {{- end }}
          volumes:
            # Only for recordings that are not finished yet.
            - { name: data, emptyDir: {} }
            {{- with .Values.certificatesSecret }}
            - { name: certificates, secret: { secretName: {{ quote . }} } }
            {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-servers
  labels: {{- include "qek.labels" (list . "server") | nindent 4 }}
spec:
  selector: {{- include "qek.labels" (list . "server") | nindent 4 }}
  ports:
    - { name: http, port: 8765 }
