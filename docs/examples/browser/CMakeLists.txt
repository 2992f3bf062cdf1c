# The page, in this folder of the build. Any web server can serve it.
add_executable(life life.c)
simdlife_target_defaults(life)
target_link_libraries(life PRIVATE simdlife::simdlife)
target_link_options(life PRIVATE --no-entry -sALLOW_MEMORY_GROWTH -sENVIRONMENT=web
  -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8)
set_target_properties(life PROPERTIES SUFFIX .mjs LINKER_LANGUAGE CXX)
foreach(file index.html page.js rle.js)
  configure_file(${file} . COPYONLY)
endforeach()
