# cmake -DFILE=<file> -P unindent.cmake
# Takes the indentation out of the page, since it counts in the first download.
file(READ ${FILE} text)
string(REGEX REPLACE "\n +" "\n" text "${text}")
file(WRITE ${FILE} "${text}")
