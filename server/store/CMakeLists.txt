if(EMSCRIPTEN)
  return()
endif()

# Plain files and maps in them, which libqek reads too.
add_library(qek_files STATIC files.cpp map_files.cpp)
add_library(qek::files ALIAS qek_files)
target_link_libraries(qek_files PUBLIC qek::maps)
qek_expose_folder(qek_files)
if(QEK_LIBRARY_ONLY)
  return()
endif()

find_package(Threads REQUIRED)
qek_layer(store EXCEPT "^(map_)?files\\.cpp$" USES qek::files qek::library qek::replay PRIVATE Threads::Threads)
