{{- if le (int .Values.autoscaler.maxRooms) (int .Values.autoscaler.spareRooms) }}
{{- fail "autoscaler.maxRooms must be more than autoscaler.spareRooms" }}
{{- end }}
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "qek.labels" (list . "server") | nindent 4 }}
spec:
  fleetName: {{ .Release.Name }}
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: {{ int .Values.autoscaler.spareRooms }}
      maxCapacity: {{ int .Values.autoscaler.maxRooms }}
  sync:
    type: FixedInterval
    fixedInterval: { seconds: 5 }
