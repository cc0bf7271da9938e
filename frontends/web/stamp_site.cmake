# cmake -DSITE=<folder> -P stamp_site.cmake
# Marks the site's scripts as of one build, for page/loading/same_build.js.
file(GLOB names RELATIVE ${SITE} ${SITE}/*)
foreach(name IN LISTS names)
  file(SHA256 ${SITE}/${name} digest)
  string(SHA256 build "${build}${digest}")
endforeach()
string(SUBSTRING ${build} 0 12 build)

file(READ ${SITE}/main.js script)
string(REPLACE UNSTAMPED_BUILD ${build} script "${script}")
file(WRITE ${SITE}/main.js "${script}")

list(FILTER names INCLUDE REGEX "[.]js$")
list(REMOVE_ITEM names main.js core.js)
foreach(name IN LISTS names)
  file(APPEND ${SITE}/${name} "//build ${build}\n")
endforeach()
