simdlife_require(CLI11)
simdlife_require(nlohmann_json)

add_executable(simdlife_cli)
simdlife_add_rooms(simdlife_cli .)
simdlife_target_defaults(simdlife_cli)
# The command only parses and prints, but for the loop that the compiler is to vectorise.
target_compile_options(simdlife_cli PRIVATE ${simdlife_little_optimisation})
set_source_files_properties(baseline.cpp PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O3> SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(simdlife_cli PROPERTIES OUTPUT_NAME simdlife)
target_link_libraries(simdlife_cli PRIVATE simdlife::io CLI11::CLI11 nlohmann_json::nlohmann_json)
if(MSVC)
  target_sources(simdlife_cli PRIVATE windows.manifest)
elseif(WIN32)
  enable_language(RC)
  target_sources(simdlife_cli PRIVATE windows.rc)
endif()
