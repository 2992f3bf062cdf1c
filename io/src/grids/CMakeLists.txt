target_sources(simdlife_io PRIVATE
  csv.cpp
  grid_builder.cpp
  json.cpp
  npy.cpp
  pbm.cpp)
