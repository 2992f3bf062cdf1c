target_sources(simdlife_io PRIVATE
  csv.cpp
  grid.cpp
  grid_builder.cpp
  grid_file.cpp
  json.cpp
  layout.cpp
  npy.cpp
  npy_header.cpp
  pbm.cpp
  table.cpp)
