# What `make image` wrote, once it is in a registry that the cluster can pull from.
image: qek:2.0.0
imagePullSecrets: []

# The name of a Secret with the key QEK_DATABASE_URL, and QEK_ADMIN_PASSWORD if there is to be one.
secret: qek
# A Secret whose files appear in /certificates, for the URL's sslrootcert.
certificatesSecret: ""

server:
  # --max-rooms, and the capacity of each server's counter.
  rooms: 64
  # More options for `qek serve`.
  args: [--open-rooms]
  # The pods' addresses, which must take in the router's and the ingress controller's.
  trustedProxies: [10.0.0.0/8]
  resources:
    requests: { cpu: "1", memory: 512Mi }

autoscaler:
  # Keep this above server.rooms, so that a lost server's rooms have somewhere to go.
  spareRooms: 96
  maxRooms: 2048

router:
  image: nginx:1.22-alpine
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 128Mi }

ingress:
  enabled: true
  host: qek.example.org
  className: ""
  # The name of a TLS Secret for that host.
  tlsSecret: ""
  annotations: {}
