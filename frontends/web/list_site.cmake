# cmake -DSITE=<folder> -DOUTPUT=<file> -P list_site.cmake
# Writes the SHA-256 of each of the site's files, and of them all, for the service worker.
file(GLOB names RELATIVE ${SITE} ${SITE}/*)
set(digests "{}")
foreach(name IN LISTS names)
  file(SHA256 ${SITE}/${name} digest)
  string(JSON digests SET "${digests}" ${name} "\"${digest}\"")
endforeach()
string(SHA256 build "${digests}")
file(WRITE ${OUTPUT} "{\"build\": \"${build}\", \"digests\": ${digests}}\n")
