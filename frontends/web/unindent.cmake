# cmake -DFILE=<file> -P unindent.cmake
# Takes the indentation and script comments out of the page, since they count in the first download.
file(READ ${FILE} text)
string(REGEX REPLACE "\n +(//[^\n]*\n +)?" "\n" text "${text}")
file(WRITE ${FILE} "${text}")
