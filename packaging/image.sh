#!/usr/bin/env bash
# packaging/image.sh QEK FOLDER ARCHIVE: gathers the program and its libraries in FOLDER/root, and
# writes them as an OCI image archive. It needs no daemon and no privilege.
set -euo pipefail
umask 022
qek=$1 folder=$2 archive=$3
dockerfile=$(dirname "$0")/../Dockerfile
root=$folder/root layout=$folder/layout
version=$("$qek" --version | grep -oE '[0-9]+(\.[0-9]+)+' | head -n 1)

give_up() {
  echo "image: $1" >&2
  exit 1
}

setting() { sed -n "s/^$1 //p" "$dockerfile" | tail -n 1; }

# The same files give the same bytes, whoever packs them and whenever.
pack() { tar --create --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --directory "$@"; }

digest() { sha256sum "$1" | cut -d ' ' -f 1; }

# Moves a file among the blobs, and prints the fields of its descriptor.
add_blob() {
  local hash
  hash=$(digest "$1")
  printf '"mediaType":"application/vnd.oci.image.%s","digest":"sha256:%s","size":%s' \
    "$2" "$hash" "$(stat --format %s "$1")"
  mv "$1" "$layout/blobs/sha256/$hash"
}

gather_files() {
  local libpq libraries library package user
  grep -q libpq.so.5 "$qek" || give_up "$qek was built without PostgreSQL; install libpq-dev"
  # qek loads it by name, so ldd does not list it.
  libpq=$(PATH=$PATH:/sbin ldconfig -p | awk '$1 == "libpq.so.5" && !seen++ { print $NF }')
  [[ -n $libpq ]] || give_up "libpq.so.5 is not installed"
  mapfile -t libraries < <({
    echo "$libpq"
    ldd "$qek" "$libpq" | grep -oP '/\S+(?= \(0x)'
  } | sort -u)
  install -D --strip "$qek" "$root/usr/bin/qek"
  for library in "${libraries[@]}"; do install -D "$library" "$root$library"; done
  cmake --install "$(dirname "$qek")" --component licences --prefix "$root/usr" >/dev/null
  if command -v dpkg-query >/dev/null; then
    libraries=("${libraries[@]#/usr}") # dpkg may know each with that prefix or without
    for package in $(dpkg-query --search "${libraries[@]/#/*}" | cut -d : -f 1 | sort -u); do
      library=/usr/share/doc/$package/copyright
      if [[ -f $library ]]; then install -D --mode 644 "$library" "$root$library"; fi
    done
  fi
  user=$(setting USER)
  mkdir "$root/etc"
  echo "qek:x:$user::$(setting WORKDIR):/sbin/nologin" >"$root/etc/passwd"
  install --directory --mode 1777 "$root$(setting WORKDIR)"
}

case $(uname -m) in
  x86_64) architecture=amd64 ;;
  aarch64) architecture=arm64 ;;
  *) give_up "OCI's name for $(uname -m) is not known here" ;;
esac

rm -rf "$root" "$layout"
mkdir -p "$root" "$layout/blobs/sha256" "$(dirname "$archive")"
gather_files

pack "$root" . >"$folder/layer"
cat >"$folder/config" <<END
{"architecture":"$architecture","os":"linux",
 "config":{"User":"$(setting USER)","WorkingDir":"$(setting WORKDIR)","Env":["PATH=/usr/bin"],
  "ExposedPorts":{"$(setting EXPOSE)":{}},"Entrypoint":$(setting ENTRYPOINT),"Cmd":$(setting CMD)},
 "rootfs":{"type":"layers","diff_ids":["sha256:$(digest "$folder/layer")"]}}
END
gzip --no-name "$folder/layer"
cat >"$folder/manifest" <<END
{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json",
 "config":{$(add_blob "$folder/config" config.v1+json)},
 "layers":[{$(add_blob "$folder/layer.gz" layer.v1.tar+gzip)}]}
END
cat >"$layout/index.json" <<END
{"schemaVersion":2,"mediaType":"application/vnd.oci.image.index.v1+json",
 "manifests":[{$(add_blob "$folder/manifest" manifest.v1+json),
  "annotations":{"org.opencontainers.image.ref.name":"$version"}}]}
END
echo '{"imageLayoutVersion":"1.0.0"}' >"$layout/oci-layout"
pack "$layout" oci-layout index.json blobs >"$archive"
echo "The image is $archive."
