target_sources(simdlife_io PRIVATE
  brackets.cpp
  csv.cpp
  grid.cpp
  grid_builder.cpp
  grid_file.cpp
  json.cpp
  layout.cpp
  live_value.cpp
  npy.cpp
  npy_header.cpp
  npy_items.cpp
  pbm.cpp
  table.cpp)
