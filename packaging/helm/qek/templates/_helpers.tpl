{{/* Takes a list: the chart's context, and "server" or "router". */}}
{{- define "qek.labels" -}}
app.kubernetes.io/name: qek
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "qek.securityContext" -}}
runAsNonRoot: true
runAsUser: 65532
runAsGroup: 65532
readOnlyRootFilesystem: true
allowPrivilegeEscalation: false
capabilities: { drop: [ALL] }
{{- end }}

{{- define "qek.nginx" -}}
daemon off;
pid /tmp/nginx.pid;
error_log stderr;
worker_processes auto;
worker_rlimit_nofile 32768;
events {
    worker_connections 16384;
}
http {
    # A private fleet's invite is in the query.
    access_log off;
    {{- range list "client_body" "proxy" "fastcgi" "uwsgi" "scgi" }}
    {{ . }}_temp_path /tmp/{{ . }};
    {{- end }}
    upstream qek_servers {
        # The Service picks a server for each connection, so each line is one more try.
        {{- range until 3 }}
        server {{ $.Release.Name }}-servers:8765 max_fails=0;
        {{- end }}
    }
    server {
        listen 8080;
        {{- .Files.Get "router.conf" | nindent 8 }}
    }
}
{{- end }}
