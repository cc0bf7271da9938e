apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-router
  labels: {{- include "qek.labels" (list . "router") | nindent 4 }}
data:
  nginx.conf: |
    {{- include "qek.nginx" . | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-router
  labels: {{- include "qek.labels" (list . "router") | nindent 4 }}
spec:
  replicas: {{ int .Values.router.replicas }}
  selector:
    matchLabels: {{- include "qek.labels" (list . "router") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "qek.labels" (list . "router") | nindent 8 }}
      annotations:
        checksum/config: {{ include "qek.nginx" . | sha256sum | quote }}
    spec:
      automountServiceAccountToken: false
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      containers:
        - name: nginx
          image: {{ .Values.router.image | quote }}
          command: [nginx, -e, stderr, -c, /etc/qek/nginx.conf]
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            tcpSocket: { port: http }
          resources: {{ toJson .Values.router.resources }}
          securityContext: {{- include "qek.securityContext" . | nindent 12 }}
          volumeMounts:
            - { name: config, mountPath: /etc/qek }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: config
          configMap:
            name: {{ .Release.Name }}-router
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-router
  labels: {{- include "qek.labels" (list . "router") | nindent 4 }}
spec:
  selector: {{- include "qek.labels" (list . "router") | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
