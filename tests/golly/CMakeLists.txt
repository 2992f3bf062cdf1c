# For compare.py, which holds this to the command on every pattern.
add_executable(universe_run EXCLUDE_FROM_ALL universe_run.cpp)
target_link_libraries(universe_run PRIVATE simdlife::io)
simdlife_target_defaults(universe_run)
